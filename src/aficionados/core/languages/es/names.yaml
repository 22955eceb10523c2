particles: de del la las los van von
same_sounds:
  v: b
  z: s
  j: g
  y: i
saints: san santa santo sto sta
epithets: >-
  viejo vieja joven pequeño pequeña pobre querido querida buen buena bueno gran hermosa bella
ages:
  old: viejo vieja anciano anciana
  little: pequeño pequeña niño niña
seniors: padre
naming: llamaba llamaban llama llamado llamada llamar nombre alias apodo
diminutives: ito ita cito cita illo illa cillo cilla ico ica ín ina uco uca iño iña ete uelo uela
gender_endings:
  m: o ón ín
  f: a
several_surnames: true
male: >-
  Adolfo Agustín Alberto Alejandro Alfonso Alfredo Alonso Álvaro Ambrosio Andrés Ángel Anselmo Antón
  Antonio Arturo Augusto Baltasar Bartolomé Basilio Bautista Beltrán Benito Bernardo Blas Bruno
  Carlos Casimiro Cayetano César Claudio Clemente Cosme Cristóbal Damián Daniel Diego Domingo
  Eduardo Elías Emilio Enrique Ernesto Esteban Eugenio Eusebio Fabián Federico Felipe Félix Fermín
  Fernando Francisco Gabriel Gaspar Germán Gil Ginés Gonzalo Gregorio Guillermo Gustavo Hernando
  Ignacio Isidoro Isidro Jacinto Jacobo Jaime Javier Jerónimo Joaquín Jorge José Juan Julián Julio
  Justo Leandro León Leopoldo Lope Lorenzo Lucas Luis Manuel Marcelo Marcos Mariano Martín Mateo
  Matías Mauricio Máximo Melchor Miguel Nicolás Pablo Pascual Pedro Rafael Raimundo Ramiro Ramón
  Ricardo Roberto Rodrigo Román Roque Salvador Sancho Sebastián Serafín Simón Teodoro Tomás Valentín
  Vicente Víctor Paco Pepe Perico Manolo Curro
female: >-
  Adela Águeda Amalia Amparo Ana Andrea Ángela Ángeles Angustias Antonia Asunción Aurora Beatriz
  Blanca Carlota Carmen Carolina Casilda Catalina Cecilia Clara Clotilde Concepción Concha Constanza
  Consuelo Cristina Dolores Dorotea Elena Elisa Eloísa Elvira Emilia Encarnación Enriqueta Esperanza
  Eugenia Eulalia Felisa Fernanda Francisca Gabriela Gertrudis Gloria Inés Irene Isabel Jacinta
  Josefa Josefina Juana Julia Laura Leonor Lola Lucía Luisa Luz Magdalena Manuela Marcela Margarita
  María Mariana Marta Matilde Mercedes Micaela Milagros Nieves Paca Paula Paz Pepa Petra Pilar
  Rafaela Ramona Remedios Rita Rosa Rosalía Rosario Sofía Sol Soledad Susana Teresa Tomasa Vicenta
  Victoria Virginia
nicknames:
  antonio: toño toñuelo tonet
  carlos: carlitos
  concepción: concha conchita
  dolores: lola lolita
  enrique: quique
  francisca: paca paquita frasquita curra currita
  francisco: paco paquito frasquito curro currito pancho quico
  ignacio: nacho
  josé: pepe pepito pepillo
  josefa: pepa pepita
  manuel: manolo manolito manolillo
  manuela: manola manolita
  maría: maruja marujita mariquita marica
  mercedes: merceditas
  pedro: perico periquillo periquito
  rosario: charo
invoked: >-
  dios cielo providencia creador criador cristo jesús jesucristo redentor satanás lucifer diablo
  demonio virgen santísima santísimo altísimo omnipotente eterno naturaleza majestad alteza
  excelencia ilustrísima merced señoría usted ud vd v biblia evangelio iglesia estado gobierno
  república corte cortes
calendar: >-
  enero febrero marzo abril mayo junio agosto septiembre setiembre octubre noviembre diciembre
  pascua navidad cuaresma nochebuena
before_dates: en de
places: >-
  África Alemania América Andalucía Aragón Asia Asturias Barcelona Bilbao Burgos Cádiz Castilla
  Cataluña Córdoba Cuba Ebro Egipto España Europa Extremadura Filipinas Flandes Francia Galicia
  Granada Grecia Guadalquivir Habana Indias Inglaterra Italia Jerusalén Lisboa Londres Madrid Málaga
  Mancha Mediterráneo Méjico México Murcia Nápoles Navarra Norte Océano Oriente Oviedo París Perú
  Portugal Prado Retiro Roma Rusia Salamanca Santander Segovia Sevilla Tajo Toledo Valencia
  Valladolid Vizcaya Zaragoza
place_openers: >-
  calle plaza plazuela paseo puerta puente barrio monte sierra lago río isla puerto hotel castillo
  villa ciudad pueblo aldea valle iglesia convento ermita estación camino café teatro provincia
