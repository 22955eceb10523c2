particles: al bin da de del della den der des di du el ibn la le ten ter van von
leading_particles: al bin da de del della den der des di du el ibn la le ter van von
outer_particles: de van von
capitalised_particles: ten
last_words: One
saints: saint sainte san santa st
epithets: big darling dear dearest good great honest little old poor sweet young
ages:
  old: old elder
  little: little
seniors: senior senr sen
naming: call called calls name named alias née formerly
patronymics:
  f: ovna evna ichna
  m: vitch vich yitch yich mich
invoked: >-
  allah almighty bible christ creator devil dieu egad esq esquire excellency fate fortune gad gawd
  god gott heaven heavens highness honor honour jesus jr junior ladyship lawd lor lordship lordy
  majesty nature providence satan savior saviour senior virgin worship
calendar: >-
  april august christmas december easter february friday january july june march may michaelmas
  monday november october saturday september sunday thursday tuesday wednesday
before_dates: early every in last next on one since this till until
times_of_day: afternoon evening morning night
place_heads: >-
  abbey arms avenue bank bay bridge cape castle chapel church city club college common company
  cottage county court creek crescent cross day drive end farm fields forest garden gardens gate
  grange green hall heath hill hills hollow hospital hotel house inn island isle lake lane lodge
  manor market moor mountain mountains ocean palace park place point priory prison rectory river
  road row school sea society square station street terrace theatre tower town valley vicarage villa
  wood
place_openers: >-
  boulevard cape chateau east faubourg fort hotel lake lower mount new north place pont port quai
  rue south upper via west
nicknames:
  abigail: abby nabby
  abraham: abe bram
  agnes: aggie nessie
  agrafena: grusha grushenka
  albert: al bert bertie
  alexander alexandr: alec alex sandy sasha
  alexey alexei alexis: alyosha alesha lyosha
  alfred: alf alfie fred
  andrew andrey andrei: andy andryusha
  ann anne anna: annie nan nancy nanny annette annushka anya
  anthony antony: tony
  arabella: bella belle
  avdotya: dounia dunya dunia
  barbara varvara: bab babs varya varenka
  benjamin: ben benny
  bridget: biddy
  caroline: carrie caro
  catherine katherine katharine catharine katerina ekaterina: >-
    kate katie kitty kit cathy kathy katya katia
  cecilia cecily: cissy sissy
  charles: charlie charley
  charlotte: lottie lotty
  christopher: kit chris
  darya daria: dolly dasha
  david: dave davy davie
  dmitri dmitry: mitya mitka mitenka mitri
  dorothy dorothea: dolly dot dora dodo
  edward edmund edwin: ned ted teddy eddie ed
  eleanor elinor ellen helen helena: nell nelly nellie lena
  elizabeth elisabeth: >-
    eliza liza lizzy lizzie lizy liz beth bess bessie bessy betsy betsey betty elsie
  emily emma amelia: emmy em milly
  esther hester: hetty essie
  eugene evgeny yevgeny: gene zhenya
  evelyn evangeline: eva evie
  frances: fanny fan
  francis: frank
  frederick frederic friedrich: fred freddy freddie fritz
  fyodor: fedya
  george: georgie georgy
  gertrude: gertie trudy
  grigory: grisha
  harriet henrietta: hatty hattie hetty
  henry harold: harry hal
  isabel isabella: bella belle izzy
  ivan: vanya vanka
  james: jim jimmy jem jemmy jamie
  jane: janet jenny janey jennie
  jeremiah jeremy: jerry
  john: jack johnny johnnie jock
  joseph: joe joey
  josephine: jo josie josy
  judith: judy
  konstantin: kostya
  lawrence laurence: larry laurie
  leonard: len lennie
  louisa louise: lou loo
  lucy lucia: lu
  margaret: meg maggie madge peg peggy daisy greta
  martha: patty matty
  mary maria marya marie: molly polly masha mamie
  matilda: tilly matty mattie maud
  michael mihail mikhail: mike mick misha
  natalya natalia natalie nataly: natasha
  nicholas nikolay nikolai nicolas: nick kolya nikolenka
  oliver: noll nolly ollie
  patrick: pat paddy
  pavel: pasha
  peter pyotr: pete petya
  philip: phil pip
  rebecca: becky
  richard: dick dickie rick
  robert: bob bobby rob robin bert
  rodion: rodya
  samuel: sam sammy
  sarah: sally sal sadie
  sergey sergei: seryozha
  sophia sofya sofia: sophy sophie sonia sonya
  stephen stepan: steve stiva
  susan susannah: sue susie susy sukey
  theodore: ted teddy theo
  theresa teresa: tess tessie
  thomas: tom tommy
  vasily vassily vasili: vasya vaska
  victoria: vicky
  vladimir: volodya
  walter: wat wally
  wilhelmina: mina minnie
  william: will willie willy bill billy
