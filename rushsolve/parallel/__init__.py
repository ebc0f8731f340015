"""Private. Many jobs on several cores, with the answers in input order."""
