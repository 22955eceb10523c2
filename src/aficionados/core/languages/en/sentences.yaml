titles: >-
  Mr Mrs Ms Messrs Mme Mmes Mlle Mlles Mdlle MM Dr Drs Prof Rev Revd Hon St Ste Mt Capt Col Gen Lt
  Lieut Maj Sgt Sergt Cpl Adm Gov Sen Fr Sr Sra Mgr Wm Geo Chas Thos Jas Jno
abbreviations: jr esq co bros inc ltd etc viz vs cf ph mm
before_numbers: apr art aug ca ch chap dec feb fig jan mar no nos nov oct p pp sep sept vol vols
openers: >-
  After And As At But For He Her His How If In It My Now She So That The Then There These They This
  We What When Why Yet You
interjections: ah aha alas eh ha hark ho lo o oh
attribution: |-
  (?!(?:He|She|They|We|It|The|Then|And|But)\b)(?:[A-Z][\w'’-]*+\.?\s+){1,3}
  (?:\w+ly\s+|had\s+)?
  (?:said|says|asked|asks|cried|replied|answered|exclaimed|inquired|enquired|demanded|shouted
  |whispered|muttered|murmured|repeated|added|continued|called|thought|screamed|interrupted
  |returned|retorted|gasped|yelled|roared|snapped|observed|remarked|began|went\ on|broke\ in
  |ejaculated|queried|pleaded|protested|insisted|echoed|groaned|sighed|urged|declared
  |suggested)\b
opening_marks: '"''“‘«([_-—―'
dashes: '— ― --'
closing_marks: '"''”’»)]_'
double_quotes: '“”'
single_quotes: '‘’'
