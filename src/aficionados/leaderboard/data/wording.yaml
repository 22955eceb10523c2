# What the page says of each task and protocol. A task's first column is its headline score.
tasks:
  doppelganger:
    title: Doppelgänger
    about: >-
      Each novel is cut in half and its characters are masked. From the sentences around the masks,
      can a model tell who in the second half is who in the first?
    cluster: work
    columns: &matching
      - {key: proper.mrr, title: Names MRR}
      - {key: proper.median_rank, title: Median rank, digits: 1, ascending: true}
      - {key: common.mrr, title: Nouns MRR, minor: true}
      - {key: common.median_rank, title: Nouns median rank, digits: 1, ascending: true, minor: true}
  quality:
    title: Quality
    about: >-
      The same match across two kinds of text: the first half of a novel against its Wikipedia page.
    cluster: work
    columns: *matching
  metonymy:
    title: Metonymy
    about: >-
      Is “finish the whisky” nearer to “drink the whisky” than to a wrong paraphrase? The judgements
      are Morón Hernández’s. They are few, so read the intervals.
    cluster: target
    columns:
      - {key: average_precision, title: Average precision}
      - {key: phi, title: Phi at 0.5}
      - {key: phi_cross_validated, title: Cross-validated phi, minor: true}
  covert-event:
    title: Covert event
    about: >-
      A novelist wrote “finished reading the letter”. Shown “finished the letter”, can a model pick
      the missing verb from ten?
    cluster: work
    columns:
      - {key: mrr, title: MRR}
      - {key: accuracy, title: Accuracy}
protocols:
  standard: Other people’s names are hidden, since they give the answer away.
  names-visible: Other people’s names are left in. See what the controls make of them.
  paper: The authors’ 2020 markup and their choice of contexts, for replication.
