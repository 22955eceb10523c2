# The invented line-up on the page's "Try it" tab. Each clue's answer is a candidate's index.
candidates:
  - - "[MASK] locked the tea caddy, and put the key back in her apron."
    - "“We shall manage without a fire until November,” said [MASK]."
    - "Every Saturday [MASK] went through the butcher’s book, line by line."
  - - "[MASK] came in by the kitchen door, muddy to the knees."
    - "“The mare only wants a lighter hand,” said [MASK], and took the bridle from someone."
    - "No gate in the parish was high enough to turn [MASK] aside."
  - - "[MASK] had heard it from the postmistress, in the strictest confidence."
    - "“I name no names,” said [MASK], and drew her chair closer to someone."
    - "From her bow window [MASK] commanded both ends of the High Street."
  - - "[MASK] let the soup go cold while she finished the chapter."
    - "“It is a ruin, and there is sure to be a ghost,” said [MASK] happily."
    - "Under her mattress [MASK] kept the first two acts of a tragedy."
clues:
  - answer: 2
    why: Both know everybody’s business.
    sentences:
      - "By noon [MASK] had paid five calls, and the engagement was a secret no longer."
      - "“And whose carriage was that, so late?” asked [MASK]."
      - "[MASK] held the letter up to the light before she gave it to someone."
  - answer: 0
    why: Both count every penny.
    sentences:
      - "[MASK] turned the old silk for the third time, and thought it would do."
      - "“One candle is plenty to talk by,” said [MASK]."
      - "The cabman named his fare, and [MASK] walked."
  - answer: 3
    why: Both live in books.
    sentences:
      - "[MASK] was sorry to find that the stranger had no dark secret at all."
      - "“In a novel he would have written,” said [MASK]."
      - "There was ink on her cuff again when [MASK] came down to prayers."
  - answer: 1
    why: Both are happiest out of doors, with horses.
    sentences:
      - "After a week in town [MASK] was pining for the smell of a stable."
      - "“I can be over the moor and back before dark,” said [MASK]."
      - "[MASK] sat up all night with the foal, and would not hear of going in."
