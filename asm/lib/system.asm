; Start-up, ROM paging, telling the models apart, and waiting.
        once
        include "hw/pmd85.inc"

        enum    MODEL_1, MODEL_2, MODEL_2A, MODEL_3

        section lib.system.paging

; Takes the machine over from the monitor. Call it first, on every model: until the ROM is hidden,
; model 3 reads it in place of the lower half of the screen.
;
; Clobbers: A
system_init:
        di                              ; The library reads and writes data through SP.
                                        ; Falls through.

; Puts RAM in place of the ROM on models 2A and 3. Also silences the speaker.
;
; Clobbers: A
system_hide_rom:
        mvi     a, CONTROL_ALL_RAM
        jmp     system_page

; Brings the ROM back, for calling it.
;
; Clobbers: A
system_show_rom:
        mvi     a, CONTROL_SHOW_ROM
system_page:
        sta     system_paging
        out     PORT_SYSTEM_CONTROL
        ret

system_paging:
        db      CONTROL_SHOW_ROM        ; The last command, which the port cannot give back.

        section lib.system.model

ROM_MIRROR      equ     0A000h          ; Models 1, 2 and 2A show their ROM here again.
ROM1_FIRST_BYTE equ     0C3h
ROM2_FIRST_BYTE equ     31h
EXTRA_RAM       equ     0BFFFh          ; RAM on models 2A and 3 only.

; Finds out which machine this is. Leaves paging and memory as they were.
;
; Out:      A = MODEL_1, MODEL_2, MODEL_2A or MODEL_3
; Clobbers: B, DE, HL, flags
system_model:
        mvi     a, CONTROL_SHOW_ROM
        out     PORT_SYSTEM_CONTROL
        lxi     h, EXTRA_RAM
        mov     b, m
        mov     a, b
        cma
        mov     m, a
        cmp     m
        mov     m, b
        lxi     h, ROM1
        mov     a, m
        jz      .large
        mvi     b, MODEL_1
        cpi     ROM1_FIRST_BYTE
        jz      .known
        mvi     b, MODEL_2
        jmp     .known
.large: mvi     b, MODEL_3
        cpi     ROM2_FIRST_BYTE
        jnz     .known
        lxi     d, ROM_MIRROR           ; A test write would destroy the RAM beneath the ROM.
.mirror:
        ldax    d
        cmp     m
        jnz     .known
        inr     e
        inr     l
        jnz     .mirror
        mvi     b, MODEL_2A
.known: lda     system_paging
        out     PORT_SYSTEM_CONTROL
        mov     a, b
        ret

        section lib.system.wait

; Waits.
;
; In:       BC = milliseconds, 1..65535
; Clobbers: A, BC, flags
; Clocks:   2048 * BC + 12
system_wait:
        mvi     a, 111
.spin:  dcr     a
        jnz     .spin
        mvi     a, 0                    ; These two fill up the millisecond.
        mov     a, a
        dcx     b
        mov     a, b
        ora     c
        jnz     system_wait
        ret
