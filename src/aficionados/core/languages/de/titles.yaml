male: >-
  mr/herr/herrn/hr/hrn/monsieur/mister/signor/mosje/musje master/junker sir lord don meister
  könig/königs kaiser/kaisers prinz/prinzen fürst/fürsten herzog/herzogs graf/grafen marquis
  baron/barons/freiherr/freiherrn ritter onkel/oheim/ohm vater/papa großvater bruder vetter pater
  pastor/pfarrer kaplan abt bischof kardinal hauptmann/kapitän rittmeister oberst/obrist/obersten
  general major leutnant/lieutenant/lieutnant wachtmeister präsident/präsidenten minister
  rat/rath/hofrat/hofrath/geheimrat/geheimrath/kommerzienrat/justizrat/landrat konsul/consul senator
  bürgermeister amtmann assessor direktor/director inspektor magister dr/doktor/doctor
  professor/prof
female: >-
  mrs/frau/fr/madame/madam/mme/mad/signora/mistress
  miss/miß/fräulein/frl/mademoiselle/mlle/mamsell/demoiselle/jungfer lady dona/donna königin
  kaiserin prinzessin/prinzeß fürstin herzogin gräfin komtesse/comtesse/komteß marquise
  baronin/freifrau baronesse/baroneß tante/muhme mutter/mama großmutter schwester base/cousine
  witwe/wittwe generalin majorin rätin/räthin/geheimrätin/hofrätin konsulin pastorin
either: kamerad
stations: mr sir lord mrs miss lady
elders: mrs lady witwe tante onkel mutter vater großmutter großvater
before_first_names: sir don dona
familiar: >-
  miss mrs mr master lady lord meister könig königin kaiser prinz prinzessin fürst fürstin herzog
  graf gräfin komtesse baronesse ritter tante onkel vetter base mutter vater bruder schwester pater
before_either: tante onkel vetter base master bruder schwester pater
addresses: >-
  mr sir lord master mrs miss lady don dona onkel tante vater mutter bruder schwester vetter base
  großvater großmutter kamerad meister
not_in_lower_case: bruder schwester kamerad
before_particles: >-
  mr mrs miss master prinz prinzessin fürst fürstin herzog herzogin graf gräfin komtesse marquis
  marquise baron baronin baronesse ritter hauptmann rittmeister oberst general major leutnant
  präsident minister rat assessor generalin majorin rätin
plurals: herren
also_surnames: könig kaiser graf herzog ritter meister
take_articles: true
