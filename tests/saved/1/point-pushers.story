1 carried 0 8 0
