; A voice follows a tune through time, whether or not it is heard.
        once
        include "lib/sound.asm"

MUSIC_OVER      equ     -1

        struct  MusicVoice
left:   dw      MUSIC_OVER              ; The turns left of its note; 0 before the first.
step:   dw      0
place:  dw      0                       ; Of the next note.
again:  dw      0                       ; Where it goes on after the end, or 0.
        endstruct

        section lib.music.voice

music_first:  MusicVoice
music_second: MusicVoice

; Gives a voice a tune. Its time counts from the next music_advance.
;
; In:       HL = the voice, DE = the tune, BC = where to go on after its end, or 0
; Clobbers: A, HL, flags
music_cue:
        xra     a
        for     byte, a, a, a, a, e, d, c, b
        mov     m, byte
        inx     h
        endm
        ret

; Lets time pass for a voice.
;
; In:       HL = the voice, BC = the turns that have passed, 0..32767
; Out:      BC = the turns left of its note, and DE = the step; BC < 0 and DE = 0 if it is over
; Clobbers: A, HL, flags
music_advance:
        push    h
        mov     e, m
        inx     h
        mov     d, m
        mov     a, d
        ora     a
        jm      .done
        ora     e
        jz      .next
        mov     a, e
        sub     c
        mov     e, a
        mov     a, d
        sbb     b
        mov     d, a
.due:   dcx     d
        mov     a, d
        inx     d
        ora     a
        jp      .done
.next:  pop     h
        push    h
        push    d
        lxi     d, MusicVoice.place
        dad     d
        call    music_next
        pop     h
        dad     b
        xchg
        jnz     .due
        lxi     d, MUSIC_OVER
.done:  pop     h
        mov     b, d
        mov     c, e
        mov     m, c
        inx     h
        mov     m, b
        inx     h
        mov     e, m
        inx     h
        mov     d, m
        ret

; Moves a voice on to its next note.
;
; In:       HL = the address of its `place`
; Out:      NZ and BC = the turns of that note; Z if there is none
; Clobbers: A, DE, HL
music_next:
        push    h
        call    .read
        jnz     .store
        pop     h
        push    h
        inx     h
        inx     h
        mov     a, m
        inx     h
        ora     m
        dcx     h
        lxi     d, 0
        cnz     .read
.store: xthl
        dcx     h
        mov     m, d
        dcx     h
        mov     m, e
        pop     d
        inx     h
        inx     h
        mov     m, e
        inx     h
        mov     m, d
        ret
.read:  mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        jmp     sound_read

; In:       HL, BC = two numbers; BC may be negative, and then does not count
; Out:      HL = the lesser
; Clobbers: A, flags
music_lesser:
        mov     a, c
        sub     l
        mov     a, b
        sbb     h
        rnc
        mov     h, b
        mov     l, c
        ret

        section lib.music.stop

; Ends the tune and the effect.
;
; Clobbers: A, flags
music_stop:
        mvi     a, MUSIC_OVER
        sta     music_first.left + 1
        sta     music_second.left + 1
        xra     a
        for     voice, music_first, music_second
        sta     {voice}.step
        sta     {voice}.step + 1
        endm
        jmp     sound_quiet
