; The reader for a fast tape, on models 2, 2A and 3.
;
; The level changes at the start of each of the FAST_BAUD bits in a second, and also in the middle
; of a 0. So polarity does not matter. A byte is eight bits from the highest, and nothing else.
; A block is two rows of bytes, each after a leader of 1s and a single 0:
;
;   the header      see FastHeader
;   the data
;
; Each row goes through a CRC with FAST_POLYNOMIAL, and must leave it 0. For the header the CRC
; starts from TAPE_SYNC, and for the data from the seed in the header.

TAPE_IS_MANUAL  equ     1
LEADER_BITS     equ     16              ; Data has so many 1s in a row too seldom to matter.
BIT_CLOCKS      equ     CLOCKS_PER_MS * 1000 / FAST_BAUD

        struct  FastHeader
header:         ds      TapeHeader.size
seed:           ds      2
check:          ds      2
        endstruct

        section lib.tape

; As in lib/tape/usual.asm. All work is done between the start of a bit and the look at its second
; half, so every way from one fast_bit to the next takes WORK_CLOCKS.
tape_read:
        xchg
        lhld    tape_header + FastHeader.seed
        xchg
; Throughout: DE = the CRC, and B = the bits of the byte so far, after a 1.
.row:   push    h
        dad     b
        dcx     h
        mov     a, l
        sta     .last_low
        mov     a, h
        sta     .last_high
        pop     h
        mvi     b, LEADER_BITS
        call    fast_bit                ; Only to fall into step.
.leader:
        call    leader_bit
        cmc
        rc
        dcr     b
        jnz     .leader
.await: in      PORT_KEY_ROWS
        ani     low(KEY_STOP)
        stc
        rz
        call    leader_bit
        jc      .await
.started:
        mvi     a, 1
.within:
        mov     b, a
        mov     a, c
        add     a
        stc
        rz                              ; The signal has gone.
        xthl                            ; These three only take time.
        xthl
        mov     a, a
.bit:   xchg
        dad     h
        xchg
        sbb     a
        ani     FAST_POLYNOMIAL
        xra     e
        mov     e, a
        call    fast_bit
        mov     a, b
        ral
        jnc     .within
.whole: mov     m, a
        xra     e
        mov     e, a
        mov     a, l
        sui     0
.last_low equ   $ - 1
        mov     a, h
        sbi     0
.last_high equ  $ - 1
        inx     h
        mvi     b, 1
        jc      .bit
.ended: mov     a, d
        ora     e
        adi     0FFh
        ret

WORK_CLOCKS     equ     clocks(.within, .whole)
        assert  clocks(.bit, .ended) == WORK_CLOCKS
        assert  clocks(.await, .started) + clocks(leader_bit, fast_bit) == WORK_CLOCKS

tape_next:
        lxi     h, tape_header
        lxi     b, FastHeader.size
        lxi     d, TAPE_SYNC
        jmp     tape_read.row

; The same as fast_bit, for a caller that has less work to do.
leader_bit:
        rept    4                       ; These only take time.
        xthl
        endm
        mov     a, a
        mov     a, a
                                        ; Falls through.

; Looks at the second half of a bit, and waits for the start of the next.
;
; Out:      carry = the bit
;           C = 0 or 80h if the next bit did not come
; Clobbers: A, flags
fast_bit:
        in      PORT_TAPE_STATUS
        ani     TAPE_LEVEL
        ori     TAPE_LEVEL - .POLLS
        mov     c, a
.poll:  inr     c                       ; In the end this turns the level over, as an edge would.
.look:  in      PORT_TAPE_STATUS
        xra     c
        jp      .poll
.edge:  mov     a, c
        xri     0                       ; C after the bit before.
.before equ     $ - 1
        ral
        mov     a, c
        sta     .before
        ret
.end:

.POLL_CLOCKS    equ     clocks(.poll, .edge)
.POLLS          equ     BIT_CLOCKS / .POLL_CLOCKS
; On average, an edge is seen half a poll late.
.DELAY          equ     .POLL_CLOCKS / 2 + clocks(.look, .end) + WORK_CLOCKS
        assert  TAPE_LEVEL == 80h
        assert  .DELAY * 100 / BIT_CLOCKS >= 72 && .DELAY * 100 / BIT_CLOCKS <= 75

tape_header:
        ds      FastHeader.size, 0
