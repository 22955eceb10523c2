"""Baselines that offer `score_pairs`: how likely is the event that a candidate spells out?"""
