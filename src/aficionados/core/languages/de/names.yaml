particles: von v. van de
same_sounds:
  th: t
  ph: f
  c: k
  y: i
saints: sankt sanct st
epithets: >-
  alte alten junge jungen kleine kleinen arme armen liebe lieber lieben gute guter guten schöne
  schönen
ages:
  old: alte alten
  little: kleine kleinen
seniors: senior
naming: hieß heißt nannte nannten nennen genannt name namen namens geborene
diminutives: chen lein el le li
gender_endings:
  f: a ine ette
male: >-
  Adalbert Adam Adolf Albert Albrecht Alexander Alfred Andreas Anton Arnold Arthur August Balthasar
  Benno Bernhard Berthold Botho Bruno Carl Christian Christoph Clemens Conrad Daniel David Dietrich
  Eberhard Edmund Eduard Egon Emil Erich Ernst Erwin Eugen Felix Ferdinand Florian Franz Friedrich
  Fritz Georg Gerhard Gottfried Gotthold Gottlieb Gregor Günther Gustav Hans Heinrich Heinz Hellmut
  Herbert Hermann Hubert Hugo Jakob Joachim Jochen Johann Johannes Jörg Josef Joseph Julius Jürgen
  Karl Kaspar Klaus Konrad Kurt Leo Leonhard Leopold Lorenz Lothar Ludwig Lukas Martin Matthias Max
  Maximilian Michael Moritz Nikolaus Oskar Oswald Otto Paul Peter Philipp Reinhard Reinhold Richard
  Robert Rudolf Rudolph Sebastian Sepp Siegfried Stephan Theodor Thomas Ulrich Valentin Viktor
  Waldemar Walter Walther Werner Wilhelm Wolfgang
female: >-
  Adele Adelheid Agathe Agnes Amalie Anna Anne Antonie Auguste Barbara Bertha Berta Bettina Brigitte
  Cäcilie Caroline Charlotte Christiane Christine Clara Dora Dorothea Edith Eleonore Elisabeth Elise
  Ella Elsa Elsbeth Else Emilie Emma Erna Eugenie Eva Fanny Franziska Frieda Friederike Gabriele
  Gerda Gertrud Grete Gretchen Hanna Hedwig Helene Henriette Hermine Hilde Hildegard Ida Ilse Irene
  Johanna Josephine Judith Julie Karoline Katharina Käthe Klara Konstanze Laura Lene Leonore Lina
  Lisbeth Liese Lotte Louise Lucie Luise Magdalene Margarete Margarethe Maria Marianne Marie Martha
  Mathilde Melanie Minna Olga Ottilie Paula Pauline Regine Renate Rosa Rosalie Sabine Sophie Susanne
  Thekla Therese Ulrike Ursula Valerie Veronika Wilhelmine
nicknames:
  anna: annchen nanni
  barbara: bärbel babette
  charlotte: lotte lottchen
  dorothea: dora dorchen dörte
  elisabeth: else elsbeth lisbeth liese lieschen liesel
  friedrich: fritz
  georg: jörg
  gertrud: trude trudchen
  heinrich: heinz heiner
  helene magdalene: lene lenchen leni
  joachim: jochen
  johann johannes: hans hannes
  josef joseph: sepp
  katharina: käthe käthchen kathrin kathi trine
  margarete margarethe: grete gretchen gretel
  maximilian: max
  nikolaus: klaus
  therese: resi
  wilhelm: willi willy
  wilhelmine: minna minchen
invoked: >-
  gott gottes herrgott himmel christus christi christo jesus jesu jesses heiland satan teufel
  majestät hoheit durchlaucht exzellenz excellenz gnaden hochwürden ew bibel
calendar: >-
  januar februar märz april mai juni juli september oktober november dezember montag dienstag
  mittwoch donnerstag freitag sonnabend samstag sonntag ostern pfingsten weihnachten
before_dates: im am zu
places: >-
  Afrika Ägypten Alpen Amerika Asien Baden Bayern Berlin Böhmen Bremen Breslau Deutschland Donau
  Dresden Elbe England Europa Florenz Frankfurt Frankreich Griechenland Hamburg Hannover Heidelberg
  Holland Indien Italien Jena Jerusalem Köln Leipzig London Mailand München Neapel Nürnberg
  Österreich Oesterreich Paris Petersburg Polen Pommern Potsdam Prag Preußen Rhein Rom Rußland
  Sachsen Schlesien Schwaben Schweden Schweiz Spanien Straßburg Stuttgart Thüringen Tirol Ungarn
  Venedig Weimar Wien Zürich
place_openers: schloß schloss burg stadt dorf kloster hotel café insel villa gasthof
