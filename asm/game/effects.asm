; Sound effects. A sound holds the processor, so a tick plays only the most telling of those that
; the rules have asked for, and none is longer than 3 ms.
        once
        include "lib/sound.asm"

        section game.effects

effect  macro   sound, hz, ms
        db      sound
        lone_note hz, ms
        endm

effects_play:
        lxi     h, sounds
        mov     a, m
        ora     a
        rz
        mvi     m, 0
        mov     b, a
        lxi     h, .effects
        lxi     d, SOUND_EXACT_SIZE
.effect:
        mov     a, m
        inx     h
        ana     b
        jnz     sound_note
        dad     d
        jmp     .effect

.effects:
        effect  SOUND_CRASH, 670, 3
        effect  SOUND_CLASH, 3700, 3
        effect  SOUND_THUD, 340, 3
        effect  SOUND_CLICK, 2000, 1
        effect  SOUND_STEP, 1000, 1
        effect  0FFh, 1500, 1           ; SOUND_RATTLE is all that is left.
