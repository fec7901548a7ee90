; Tunes with note names. They play while a game waits for its next frame, or in two voices.
        once
        include "lib/sound.asm"
        include "lib/music/notes.asm"
        include "lib/music/voice.asm"
        include "lib/music/background.asm"
        include "lib/music/duet.asm"
