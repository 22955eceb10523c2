male: >-
  mr/mister/m/monsieur/herr/signor/senor/mynheer/mistah/sieur/m'sieur
  master/mester/maister/measter/mas'r/massa/marse/mars sir lord don king emperor tsar/czar prince
  duke/duc marquis/marquess/marchese earl count/comte viscount/vicomte baron squire uncle
  father/pere/papa/daddy brother grandfather/grandpa/grandpapa reverend/rev parson archdeacon abbe
  friar bishop archbishop cardinal monseigneur/monsignor captain/capt/cap'n colonel/col general
  major lieutenant sergeant corporal admiral inspector superintendent constable judge governor
  president senator mayor/maire
female: >-
  mrs/missis/missus/mistress/madame/madam/mme/mame/misse/frau/signora/senora ms
  miss/mademoiselle/mlle/mdlle/mamselle/mam'selle/ma'amselle/mam'zelle/fraulein/signorina/senorita
  lady dame dona/donna queen empress princess/princesse duchess/duchesse
  marchioness/marquise/marchesa countess/comtesse/contessa viscountess/vicomtesse baroness/baronne
  aunt/auntie/aunty mother/mere/mamma/mama/mammy sister widow grandmother/grandma/grandmamma/granny
either: dr/doctor professor/prof cousin comrade citizen nurse
stations: lady lord master miss mr mrs sir
elders: aunt father grandfather grandmother lady mother mrs uncle widow
rivals:
  - admiral captain
  - admiral mr
  - aunt mrs
  - captain general
  - captain mr
  - colonel mr
  - dr mr
  - general mr
  - major mr
  - mr squire
before_first_names: sir don dona
familiar: >-
  aunt brother count countess cousin dame emperor empress father friar grandfather grandmother king
  lady lord master miss mother prince princess queen sister uncle
before_either: aunt uncle cousin master
addresses: >-
  aunt brother citizen comrade cousin dame don dona father grandfather grandmother lady lord master
  miss monseigneur mother mr mrs ms reverend sir sister uncle
not_in_lower_case: >-
  brother citizen comrade count cousin don father general governor grandfather grandmother judge
  lady lord major master miss mother mr mrs nurse reverend sister squire widow
plurals: mesdames mesdemoiselles messieurs messrs misses mm
also_surnames: king lord bishop earl prince duke judge major
