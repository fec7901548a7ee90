; Takes bytes from the monitor's routine MONITOR_READ_BYTE, for as long as that is quicker.
;
; An emulator that loads quickly watches for the routine, and gives the byte without running it. It
; plays the tape in real time once a second passes with no such call. The real routine is no use
; here: it depends on variables that a piece may cover, and on the polarity of the last header.
        ifdef MONITOR_READ_BYTE

; Comes before the first byte. Clobbers all.
monitor_prepare macro
        ifdef MONITOR_WAIT_MS
        lxi     h, MONITOR_WAIT_MS * CLOCKS_PER_MS / clocks(.wait, .waited)
.wait:  dcx     h
        mov     a, h
        ora     l
        jnz     .wait
.waited:
        endif
        ifdef MONITOR_MAY_BE_COPY
        lxi     h, MONITOR_READ_BYTE
        mov     a, m            ; In RAM, a piece could overwrite it.
        inr     m
        sub     m
        sta     monitor_byte + 1
        endif
        endm

; Out:      zero: L = the byte, or carry if there was none
;           not zero: the signal must be read
; Clobbers: A, B, H; 10 bytes of stack
        section boot.monitor
monitor_byte:
        mvi     a, 0            ; Not zero once the routine has really run.
        ora     a
        rnz
        lxi     h, -3           ; It would push B to here.
        dad     sp
        mov     m, a
        mvi     b, 1
        call    MONITOR_READ_BYTE
        mov     b, m
        mov     l, a
        mov     a, b
        sta     monitor_byte + 1
        inr     b               ; These leave carry as it is.
        dcr     b
        ret

        endif
