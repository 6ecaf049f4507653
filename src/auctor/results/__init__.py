"""The frozen records that the verbs return, one module per verb."""
