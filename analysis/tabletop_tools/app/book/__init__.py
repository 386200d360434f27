"""The static site: the executed notebooks, the claims ledger and the manual."""
