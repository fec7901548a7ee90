;;; numbers
        db      10, 0Ah, $0A, #0A, 0x0a, 10d            ; => 0A 0A 0A 0A 0A 0A
        db      1010b, %1010, 0b10_10, 12q, 12o, 0B1h   ; => 0A 0A 0A 0A 0A B1
;;; operators
        dialect native
        db      1 + 2 * 3, -7 / 2, 7 % 4, 7 mod 4, 8 - 2 - 1    ; => 07 FD 03 03 05
        db      1 << 4 | 1, 6 ^ 3, ~1 & 3, 4 or 1 and 2         ; => 11 05 02 04
        db      2 > 1, !5, 1 == 1 && 2 == 3, -1 < 0             ; => 01 00 00 01
        db      high(1234h) + 1, low 1234h, hi(256), lo(-1)     ; => 13 34 01 FF
        db      min(3, 1, 2), max(1, later), abs(-2)            ; => 01 09 02
        db      1 ? 2 : none, 0 ? none : 3, later ? 4 : 5       ; => 02 03 04
        db      defined(none) && none, defined(later)           ; => 00 00
        dw      (0FFFFh + 1) / 2                                ; => 00 80
later   equ     9
;;; mixes that always need brackets
        dialect native
        db      2 + 1 << 4              ; error: arithmetic next to a shift needs brackets
        db      1 + 2 & 2               ; error: needs brackets
        db      1 << 2 * 3              ; error: needs brackets
        db      1 & 3 == 1              ; error: needs brackets
        db      1 | 2 ^ 3               ; error: needs brackets
        db      1 < 2 < 3               ; error: needs brackets
        db      1 / 0                   ; error: division by zero
        db      1 << 64                 ; error: not in the range 0 to 63
        db      (1                      ; error: expected `)`
        if      not 1                   ; error: invert every bit
        endif
;;; what is refused while the source may be foreign
        dw      2 ^ 3                   ; error: `xor` or a power
        dw      high(1234h) + 1         ; error: how far `high`
        dw      1 == 1                  ; error: a true comparison
        dw      0FFFFh / 10             ; error: sign and width of 65535
        dw      -1 >> 8                 ; error: how far a minus
        dw      not 1 + 1               ; error: how far `not`
        db      "a\n"                   ; error: a backslash
        if      2                       ; error: whether the condition 2 holds
        endif
        nop     ; error: ends in ; \
        nop     ; error: after `!` ; a ! inr a
        nop     ; Look out! Call this first.
here:   org     100h                    ; error: a label on an `org` line
flag    equ     1
        ifdef   FLAG                    ; error: whether `FLAG` is `flag`
        endif
say     macro   text
        db      "TEXT"                  ; error: whether this is a parameter
        endm
;;; a jump alone could be Zilog's
        jp      0                       ; error: `jp` and `cp`
;;; a section anywhere shows that the source is ours
        db      2 ^ 3                   ; => 01
        section unused
;;; a leading zero is octal to some
        db      007, 019, 010h
        db      010             ; error: whether a leading zero means octal
;;; a leading zero means nothing to us
        dialect native
        db      010             ; => 0A
