; What the rules want heard and seen. The program takes each signal, and clears it.
        once

SOUND_STEP      equ     01h
SOUND_THUD      equ     02h
SOUND_CRASH     equ     04h
SOUND_CLASH     equ     08h
SOUND_CLICK     equ     10h
SOUND_RATTLE    equ     20h

        enum    TUNE_START = 1, TUNE_MIRROR, TUNE_SHADOW, TUNE_VIZIER, TUNE_SWORD, TUNE_HEAL, TUNE_LIFE
        nextenum TUNE_FLOAT, TUNE_VICTORY, TUNE_EXIT, TUNE_WON, TUNE_MERGE
        nextenum TUNE_DEATH, TUNE_DEATH_IN_FIGHT, TUNE_DEATH_BY_SHADOW

        section play.signals
        favour  SIZE

; Each of these asks for a sound, and clobbers nothing.
hear_step:
        push    psw
        mvi     a, SOUND_STEP
        jmp     hear
hear_crash:
        push    psw
        mvi     a, SOUND_CRASH
        jmp     hear
hear_clash:
        push    psw
        mvi     a, SOUND_CLASH
        jmp     hear
hear_click:
        push    psw
        mvi     a, SOUND_CLICK
        jmp     hear
hear_rattle:
        push    psw
        mvi     a, SOUND_RATTLE
        jmp     hear
hear_thud:
        push    psw
        mvi     a, SOUND_THUD
hear:   ori     0
sounds  equ     $ - 1
        sta     sounds
        pop     psw
        ret

; A sequence makes a noise that guards notice: with no sound (A = 0), a step (1) or a thud (2).
;
; Clobbers: A, flags
on_noise:
        cpi     1
        cz      hear_step
        cpi     2
        jnz     make_noise
thud_and_noise:
        call    hear_thud
make_noise:
        put     noise, 1
        ret

; Asks for the tune H, and a flash of L ticks.
signal  macro   tune, ticks
        lxi     h, tune << 8 | ticks
        shld    flash
        assert  tune_wanted == flash + 1
        endm
