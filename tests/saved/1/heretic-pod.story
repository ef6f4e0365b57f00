51 carried 1 - 5
133 line-fired 1 23 5
133 mover-started - - 4
133 sound - - 4
195 mover-stopped - - 4
