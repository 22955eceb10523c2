particles: de du des d' la le l' van von
same_sounds:
  y: i
saints: saint sainte st ste san santa
epithets: >-
  vieux vieil vieille jeune petit petite pauvre cher chère bon bonne brave beau bel belle grand
  grande gros grosse
ages:
  old: vieux vieil vieille
  little: petit petite
seniors: père aîné
naming: >-
  appelait appelle appelé appelée appeler nommait nomme nommé nommée nom surnommé surnommée née
diminutives: ette otte on ot et
gender_endings:
  f: a ine ette elle ienne ise ie
male: >-
  Abel Achille Adolphe Adrien Aimé Alain Albert Alexandre Alexis Alfred Alphonse Amaury Ambroise
  Amédée Anatole André Anselme Antoine Antonin Aristide Armand Arnaud Arsène Arthur Auguste Augustin
  Baptiste Barthélemy Bastien Benjamin Benoît Bernard Bertrand Blaise Casimir Célestin César Charles
  Christian Christophe Claude Clément Cyprien Daniel David Denis Désiré Didier Edgar Edmond Édouard
  Émile Emmanuel Ernest Étienne Eugène Eustache Fabien Fabrice Félicien Félix Ferdinand Fernand
  Firmin Francis François Frédéric Gabriel Gaspard Gaston Gautier Georges Gérard Germain Gilbert
  Gilles Gontran Grégoire Guillaume Gustave Guy Hector Henri Henry Hippolyte Honoré Horace Hubert
  Hugues Isidore Jacques Jean Jérôme Joseph Jules Julien Justin Laurent Lazare Léon Léonce Léopold
  Lionel Louis Luc Lucien Ludovic Marc Marcel Marius Martial Martin Mathieu Mathurin Maurice Max
  Maxime Michel Nicolas Noël Octave Olivier Oscar Pascal Paul Philippe Pierre Prosper Raoul Raphaël
  Raymond Rémy René Richard Robert Rodolphe Roger Roland Sébastien Serge Simon Sylvain Théodore
  Théophile Thomas Tristan Urbain Valentin Victor Vincent Xavier Yves
female: >-
  Adélaïde Adèle Adeline Adrienne Agathe Aglaé Agnès Aimée Albertine Alice Aline Amélie Anaïs Andrée
  Angèle Angélique Anna Anne Annette Antoinette Armande Augustine Aurélie Aurore Béatrix Berthe
  Blanche Brigitte Caroline Catherine Cécile Céleste Célestine Céline Charlotte Christine Claire
  Clara Clarisse Claudine Clémence Clémentine Clotilde Colette Constance Delphine Denise Diane Edmée
  Éléonore Élisa Élisabeth Élise Émilie Emma Ernestine Estelle Esther Eugénie Eulalie Ève Fanny
  Félicie Félicité Fernande Flore Françoise Gabrielle Geneviève Georgette Germaine Gertrude Gilberte
  Hélène Héloïse Henriette Hermine Honorine Hortense Irène Irma Isabelle Jacqueline Jeanne Jenny
  Joséphine Judith Julie Juliette Justine Laure Laurence Léa Léonie Léontine Lise Louise Luce Lucie
  Lucile Lucienne Lydie Madeleine Marcelle Marguerite Marianne Marie Marthe Mathilde Mélanie Monique
  Nathalie Noémi Odette Olympe Pauline Rachel Renée Rosalie Rose Sabine Sarah Sidonie Simone Solange
  Sophie Suzanne Sylvie Thérèse Ursule Valentine Valérie Véronique Victoire Victorine Virginie
  Yvonne Zoé
nicknames:
  anne: annette nanette nanon
  antoinette: toinette toinon
  catherine: catiche cathau
  charles: charlot
  élisabeth: babet lisbeth lise lisette
  françoise: fanchon fanchette
  geneviève: javotte
  jacques: jacquot
  jean: jeannot
  jeanne: jeannette jeanneton
  joséphine: fifine
  louise: louison louisette
  madeleine: madelon
  marguerite: margot
  marie: manon marion mariette
  nicolas: colas
  pierre: pierrot
  sébastien: bastien
  suzanne: suzon suzette
invoked: >-
  dieu dieux ciel providence créateur christ jésus jésus-christ sauveur satan diable vierge éternel
  tout-puissant très-haut nature majesté altesse excellence éminence sainteté grandeur seigneurie
  sire bible évangile église état république empire révolution restauration
calendar: pâques noël pentecôte toussaint carême
before_dates: à de pour avant après vers
places: >-
  Afrique Alger Algérie Allemagne Alpes Alsace Amérique Amiens Angleterre Asie Athènes Autriche
  Auvergne Bade Belgique Berlin Bordeaux Boulogne Bourgogne Bretagne Bruxelles Calais Chine Dieppe
  Dijon Écosse Égypte Espagne États-Unis Europe Fontainebleau France Genève Grèce Havre Hollande
  Inde Indes Italie Jérusalem Lille Loire Londres Lorraine Louvre Luxembourg Lyon Madrid Marseille
  Méditerranée Midi Milan Montmartre Moscou Nantes Naples Nice Nord Normandie Océan Opéra Orient
  Paris Pologne Provence Prusse Pyrénées Rhin Rhône Rome Rouen Russie Seine Strasbourg Suisse Toulon
  Toulouse Tours Tuileries Venise Versailles Vienne Champs-Élysées Palais-Royal Notre-Dame Allemand
  Allemande Alsacien Anglaise Auvergnat Belge Bretonne Chinois Corse Espagnole Flamand Française
  Gascon Hollandais Italienne Juive Parisienne Polonais Provençal Américaine Américain Anglais Arabe
  Autrichien Breton Espagnol Européen Français Grec Indien Italien Juif Normand Parisien Prussien
  Romain Russe Turc
place_openers: >-
  rue boulevard avenue place quai pont faubourg porte mont lac cap île fort port hôtel château villa
  ville village bourg hameau forêt bois parc église abbaye couvent gare route café théâtre vallée
