1 attack 0 - 0
1 alert 0 - 0
5 sound 0 - 0
5 shot 0 - 0
7 woke 1 - 0
