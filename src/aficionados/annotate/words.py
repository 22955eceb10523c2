"""Closed classes of English words that bear on names. All are folded: see `fold`."""

import unicodedata
from functools import lru_cache


@lru_cache(maxsize=200_000)
def fold(word: str) -> str:
    """Lower case, without accents or a final full stop, so that spellings of a name agree."""
    letters = unicodedata.normalize("NFKD", word.lower().replace("æ", "ae").replace("œ", "oe"))
    return "".join(c for c in letters if not unicodedata.combining(c)).removesuffix(".")


def composed(text: str) -> str:
    """With each accent and its letter as one character, however the book encodes them."""
    return unicodedata.normalize("NFC", text)


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _titles(gender: str, groups: str) -> dict[str, tuple[str, str]]:
    spellings = (group.split("/") for group in groups.split())
    return {word: (group[0], gender) for group in spellings for word in group}


# Spelling -> (title, gender). Spellings joined by a slash are one title.
TITLES = (
    _titles(
        "m",
        "mr/mister/m/monsieur/herr/signor/senor/mynheer/mistah/sieur/m'sieur "
        "master/mester/maister/measter/mas'r/massa/marse/mars sir lord don king emperor tsar/czar "
        "prince duke/duc marquis/marquess/marchese earl count/comte viscount/vicomte baron squire "
        "uncle father/pere/papa/daddy brother grandfather/grandpa/grandpapa reverend/rev parson "
        "archdeacon abbe friar bishop archbishop cardinal monseigneur/monsignor "
        "captain/capt/cap'n colonel/col general major lieutenant sergeant corporal admiral "
        "inspector superintendent constable judge governor president senator mayor/maire",
    )
    | _titles(
        "f",
        "mrs/missis/missus/mistress/madame/madam/mme/mame/misse/frau/signora/senora ms "
        "miss/mademoiselle/mlle/mdlle/mamselle/mam'selle/ma'amselle/mam'zelle/fraulein/"
        "signorina/senorita "
        "lady dame dona/donna queen empress princess/princesse duchess/duchesse "
        "marchioness/marquise/marchesa countess/comtesse/contessa viscountess/vicomtesse "
        "baroness/baronne aunt/auntie/aunty mother/mere/mamma/mama/mammy sister widow "
        "grandmother/grandma/grandmamma/granny",
    )
    | _titles("", "dr/doctor professor/prof cousin comrade citizen nurse")
)
# "Mr. Vere" and "Sir Vere" are two people, while "Mr. Vere" and "Captain Vere" can be one.
STATIONS = _set("mr sir lord master mrs miss lady")
ELDERS = _set("mrs lady widow aunt uncle mother father grandmother grandfather")
# A narrator does not use both of a pair for one person.
RIVAL_TITLES = [
    *({"mr", rank} for rank in _set("dr captain major colonel general admiral squire")),
    *({"captain", rank} for rank in ("general", "admiral")),
    {"mrs", "aunt"},
]
# These go with a first name at least as readily as with a surname.
FAMILIAR = _set(
    "miss lady lord dame master king queen prince princess count countess emperor empress aunt "
    "uncle cousin mother father brother sister grandmother grandfather friar"
)
# In lower case these describe the name that follows, and are no part of it: "his sister Jane".
NOT_IN_LOWER_CASE = _set(
    "father mother brother sister cousin grandfather grandmother master lady lord general major "
    "judge miss mrs mr count nurse widow comrade citizen don reverend squire governor"
)
# Alone, these mean whoever is spoken to, or the speaker's own relation.
ADDRESSES = STATIONS | _set(
    "ms don dona dame uncle aunt father mother brother sister cousin grandfather grandmother "
    "comrade citizen reverend monseigneur"
)
PLURAL_TITLES = _set("messrs messieurs mm mesdames misses mesdemoiselles")
PARTICLES = _set("de du des del della di da la le van von der den ten ter al el ibn bin")
SAINTS = _set("st saint sainte san santa")
EPITHETS = _set("old young little poor dear good honest dearest darling sweet great big")
CALENDAR = _set(
    "january february march april may june july august september october november december "
    "monday tuesday wednesday thursday friday saturday sunday christmas easter michaelmas"
)
BEFORE_DATES = _set("in on next last until till since every this one early")
TIMES_OF_DAY = _set("morning afternoon evening night")
# Words of prayer, oaths and honorifics ("your Majesty"), which name no character.
INVOKED = _set(
    "god gawd dieu gott lor lordy lawd heaven heavens providence almighty creator christ jesus "
    "saviour savior satan devil allah nature fate fortune virgin majesty highness excellency "
    "honour honor worship ladyship lordship esq esquire jr junior senior gad egad bible"
)
PLACE_HEADS = _set(
    "street road lane square place park hall house lodge cottage court abbey castle church chapel "
    "hill hills bridge river island isle bay farm grange manor inn hotel gardens garden wood "
    "forest common avenue terrace row gate station college school hospital bank county city town "
    "valley creek lake mountain mountains sea ocean cape point cross end green fields moor heath "
    "arms tower palace theatre club company society day prison market hollow drive crescent "
    "priory rectory vicarage villa"
)
PLACE_OPENERS = _set(
    "rue mount lake cape fort port place boulevard faubourg quai pont hotel via chateau"
)
LOCATIVES = _set("in at into near throughout across reach reached via")
LOOKS = _set(
    "look looked looking looks glance glanced glancing stare stared staring gaze gazed gazing "
    "smile smiled smiling laugh laughed laughing glared winked nodded up back down round angry"
)
SPEECH = _set(
    "said says say asked asks replied replies answered answers cried cries exclaimed whispered "
    "shouted muttered murmured continued added remarked observed inquired enquired demanded "
    "repeated rejoined retorted responded declared protested interrupted interposed suggested "
    "explained resumed sighed laughed growled screamed called began thought spoke spake quoth "
    "saith sobbed gasped pleaded persisted agreed assented admitted stammered snapped roared "
    "smiled nodded wondered knew felt told"
)
PRONOUN_GENDER = dict.fromkeys(("he", "his", "himself"), "m") | dict.fromkeys(
    ("she", "her", "herself"), "f"
)
# Whom somebody has -> what that makes of them: to have "her mother" is to be a child.
KIN = (
    dict.fromkeys(("husband", "wife"), "married")
    | dict.fromkeys(("father", "mother", "papa", "mamma", "parents", "uncle", "aunt"), "child")
    | dict.fromkeys(("son", "sons", "daughter", "daughters", "children"), "parent")
)
MARRIAGE = _set(
    "marry married marrying marriage wedded wedding engaged engagement betrothed bride wife husband"
)
# Taggers call these nouns, or names when they have a capital.
PRONOUNS = _set(
    "i me you he him she her it we us they them one ones none nothing something anything "
    "everything nobody somebody anybody everybody someone anyone everyone other others another "
    "self selves myself yourself himself herself itself ourselves yourselves themselves oneself "
    "thyself mine yours hers ours theirs his thine thou thee thy ye naught nought aught ought "
    "somewhat whatever whoever whom who what which all both each either neither"
)
INTERJECTIONS = _set(
    "o oh ah aha ha ho eh hey hi hm hum alas lo nay yea yes no ay aye well why pray please hush "
    "hullo halloa quoth hallo hello "
    "bah pshaw amen adieu ma'am hath doth dost hast art wilt shalt tis twas "
    "o'clock o'er e'er ne'er ere th yon yonder today tomorrow yesterday tonight"
)
