"""Repeats the analyses of the two papers, and reports which of their claims hold.

The papers are Bruera and Herbelot's on novels, and Morón Hernández's dissertation on metonymy.
`analyze` is the entry point. It loads saved results (`runs`), computes tables from them
(`findings`), and writes those as `figures` and as a `report`. The slow steps are `experiments`.
"""
