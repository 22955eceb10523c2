male: >-
  mr/señor/sr/seor/señó/monsieur/míster master/señorito don/d/dn sir lord/milord maese mosén rey
  emperador príncipe infante duque marqués conde vizconde barón tío padre/papá fray/fr/frey hermano
  primo abad obispo cardenal monseñor capitán comandante coronel general teniente sargento almirante
  alcalde licenciado bachiller maestro compadre dr/doctor
female: >-
  mrs/señora/sra/señá/madama/madame/mme/misia miss/señorita/srta/mademoiselle doña/dña/d.a lady
  reina emperatriz princesa infanta duquesa marquesa condesa vizcondesa baronesa tía madre/mamá sor
  hermana prima viuda comadre
either: camarada
stations: mr sir lord mrs lady
elders: mrs lady viuda tío tía
before_first_names: sir don doña fray sor mosén
familiar: >-
  mr mrs miss master lady lord maese rey reina príncipe princesa infante infanta conde condesa tío
  tía primo prima madre padre hermano hermana maestro compadre comadre
before_either: tío tía primo prima master miss maese hermano hermana
addresses: >-
  mr sir lord master mrs miss lady don doña tío tía padre madre hermano hermana primo prima camarada
  compadre comadre monseñor fray sor maestro
not_in_lower_case: hermano hermana primo prima camarada
before_particles: >-
  mr mrs miss príncipe princesa duque duquesa marqués marquesa conde condesa vizconde vizcondesa
  barón baronesa viuda
plurals: señores sres señoras señoritas
also_surnames: rey conde duque abad infante reina
take_articles: true
