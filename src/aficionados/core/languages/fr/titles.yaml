male: >-
  mr/m/monsieur/sieur/m'sieu/m'sieur/msieu/monsieu/mossieu/môssieu/signor/herr/mister/messire maître
  sir lord/milord/mylord don/dom roi empereur prince duc marquis comte vicomte baron chevalier
  seigneur oncle/tonton père/papa frère cousin abbé curé pasteur révérend évêque cardinal
  monseigneur/mgr capitaine commandant colonel général major lieutenant sergent caporal amiral
  maréchal président juge citoyen dr/docteur professeur
female: >-
  mrs/madame/mme/madam/m'ame/mame/mistress/signora/dame
  miss/mademoiselle/mlle/melle/mam'selle/mam'zelle/mamzelle/mamselle/demoiselle lady/milady doña
  reine impératrice princesse duchesse marquise comtesse vicomtesse baronne maréchale présidente
  tante mère/maman sœur cousine veuve citoyenne
either: camarade
rivals:
  - comte vicomte
  - comte marquis
  - comte baron
  - duc marquis
  - duc comte
  - marquis chevalier
  - comte chevalier
  - comtesse vicomtesse
stations: mr sir lord mrs miss lady
elders: mrs lady veuve tante oncle mère père
before_first_names: sir don doña
familiar: >-
  miss mr mrs maître lady lord roi reine prince princesse comte comtesse empereur tante oncle cousin
  cousine mère père frère sœur
before_either: tante oncle cousin cousine maître frère sœur
addresses: >-
  mr sir lord mrs miss lady maître don doña oncle tante père mère frère sœur cousin cousine camarade
  citoyen citoyenne révérend monseigneur seigneur reine
not_in_lower_case: frère sœur cousin cousine camarade juge
before_particles: >-
  mr mrs miss prince princesse duc duchesse marquis marquise comte comtesse vicomte vicomtesse baron
  baronne chevalier abbé cardinal maréchal maréchale général colonel commandant président présidente
  monseigneur
plurals: mm messieurs mesdames mmes mesdemoiselles mlles
also_surnames: roi prince duc comte baron chevalier maître cousin reine
take_articles: true
