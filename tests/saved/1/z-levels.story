7 sound 0 - 0
