particles: de da do das dos d' van von
same_sounds:
  th: t
  ph: f
  y: i
  z: s
  ct: t
  oe: ue
  ch: c
saints: s são santo santa sto sta
epithets: >-
  velho velha jovem pequeno pequena pobre querido querida bom boa grande formosa bela bella
ages:
  old: velho velha
  little: pequeno pequena
seniors: pai pae
naming: chamava chamavam chama chamado chamada chamar nome alcunha
diminutives: inho inha zinho zinha sinho sinha inhos ito ita zito zita
gender_endings:
  m: o
  f: a
several_surnames: true
male: >-
  Abel Adriano Afonso Affonso Agostinho Alberto Alexandre Alfredo Álvaro Amaro Ambrósio André Ângelo
  Anselmo António Artur Arthur Augusto Baltasar Balthazar Bartolomeu Basílio Bento Bernardo Brás
  Braz Caetano Camilo Carlos Cristóvão Christovão Cláudio Custódio Daniel Dinis Diniz Diogo Domingos
  Duarte Eduardo Egas Ernesto Estêvão Eugénio Eusébio Fernando Fernão Filipe Filippe Francisco
  Frederico Gabriel Gaspar Gil Gonçalo Gregório Guilherme Gustavo Henrique Inácio Ignacio Jacinto
  Jacintho Jaime Jayme Jerónimo Jeronymo João Joaquim Jorge José Julião Júlio Leonardo Leopoldo Lopo
  Lourenço Lucas Luís Luiz Manuel Manoel Marcos Martim Martinho Mateus Matheus Matias Maurício
  Miguel Nicolau Nuno Paulo Pedro Pêro Rafael Raphael Raimundo Raul Ricardo Roberto Rodrigo Roque
  Rui Ruy Sancho Sebastião Simão Teodoro Theodoro Tomás Thomaz Tomé Thomé Valentim Vasco Vicente
  Vítor Victor Zé
female: >-
  Adelaide Adélia Albertina Alice Amália Amélia Ana Anna Ângela Angélica Antónia Augusta Aurora
  Bárbara Beatriz Benedita Berta Bertha Branca Brites Camila Cândida Carlota Carolina Catarina
  Catharina Cecília Clara Clotilde Conceição Constança Cristina Christina Doroteia Elisa Elvira
  Emília Ermelinda Ernestina Eugénia Eulália Filomena Francisca Gabriela Genoveva Georgina Gertrudes
  Guiomar Helena Henriqueta Inês Ignez Irene Isabel Izabel Joana Joanna Joaquina Josefa Josepha
  Júlia Laura Leonor Leopoldina Lúcia Luísa Luiza Madalena Magdalena Mafalda Margarida Maria Mariana
  Marianna Marta Martha Matilde Mathilde Olímpia Paula Paulina Perpétua Raquel Rachel Rita Rosa
  Rosália Sofia Sophia Susana Teresa Thereza Theresa Violante Virgínia Vitória
nicknames:
  ana anna: anica annica aninhas anninhas
  antónio: tónio toninho
  carlos: carlinhos
  francisca: chica chiquinha
  francisco: chico chiquinho
  joaquim: quim
  josé: zé zezinho zeca
  manuel manoel: manel
  margarida: guida
  maria: mariquinhas maricas micas
invoked: >-
  deus céu céo providência criador creador cristo christo jesus redentor satanás satanaz diabo
  demónio virgem santíssima santíssimo altíssimo omnipotente eterno natureza majestade magestade
  alteza excelência excellencia senhoria mercê ex exc exa v bíblia evangelho igreja egreja estado
  governo república corte cortes
calendar: >-
  janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro páscoa
  natal quaresma
before_dates: em de
places: >-
  África Alemanha Allemanha Alentejo Alemtejo Algarve América Angola Ásia Bahia Beira Braga Brasil
  Brazil Cascais Cascaes Castela Castella Ceuta Chiado Cintra Coimbra Douro Egito Egypto Espanha
  Hespanha Europa Évora Foz França Goa Grécia Índia Inglaterra Itália Jerusalém Lisboa Londres
  Madrid Minho Mondego Oriente Paris Porto Portugal Roma Rossio Rocio Rússia Santarém Setúbal
  Sevilha Sintra Tejo Viseu Vizeu
place_openers: >-
  rua praça largo travessa calçada cais caes ponte bairro monte serra rio ilha hotel castelo
  castello vila villa cidade aldeia quinta vale valle igreja egreja convento mosteiro estação
  estrada café teatro theatro
