"""Finds the accounts that share a writer.

`gathering` brings each account's posts together, `cleaning` and `copies` leave what its writer wrote, `profiles`
counts that, `space` makes vectors of the counts, `neighbours` compares them, `scores` judges the closest pairs and
`families` the clusters that `merging` finds, `chance` says which count, and `habits` what they share.
`comparison` runs these steps.
"""
