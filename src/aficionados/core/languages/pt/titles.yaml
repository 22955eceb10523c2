male: >-
  mr/senhor/sr/snr/sôr/sinhô/monsieur/mister dom sir lord mestre rei imperador príncipe infante
  duque marquês/marquez conde visconde barão tio pai/pae/papá padre frei/fr irmão primo abade/abbade
  prior reitor cónego bispo cardeal monsenhor capitão comandante/commandante coronel general major
  tenente alferes sargento almirante conselheiro comendador/commendador desembargador morgado
  compadre dr/doutor
female: >-
  mrs/senhora/sra/snra/sr.a/snr.a/sinhá/madame/mme/mistress miss/menina/mademoiselle dona lady
  rainha imperatriz princesa/princeza infanta duquesa/duqueza marquesa/marqueza condessa viscondessa
  baronesa/baroneza morgada tia mãe/mãi/mamã madre sóror irmã prima viúva comadre
either: d
stations: mr sir lord mrs lady
elders: lady viúva tio tia
before_first_names: sir d dom dona frei sóror
familiar: >-
  mr mrs miss lady lord mestre rei rainha príncipe princesa infante infanta conde condessa tio tia
  primo prima mãe pai padre madre irmão irmã compadre comadre dr
before_either: tio tia primo prima miss mrs mestre irmão irmã padre
addresses: >-
  mr sir lord mrs miss lady d dom dona tio tia pai mãe padre madre irmão irmã primo prima compadre
  comadre monsenhor frei sóror mestre
not_in_lower_case: irmão irmã primo prima pai mãe
before_particles: >-
  mr mrs príncipe princesa duque duquesa marquês marquesa conde condessa visconde viscondessa barão
  baronesa morgado morgada
plurals: senhores srs senhoras meninas
also_surnames: rei conde duque infante morgado
take_articles: true
