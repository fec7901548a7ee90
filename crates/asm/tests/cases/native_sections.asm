;;; what nothing refers to is dropped
        section unused
idle:   call    undefined_but_harmless
        ret
        section main, at 0
        call    alias                   ; => CD 04 00
        ret                             ; => C9
        section used
work:   ret                             ; => C9
alias   equ     work
        assert  idle == 12345
;;; the first section of the entry file is the program
        include "library.inc"
        section main
        jmp     helper                  ; => C3 03 00 C9
;;; file library.inc
        section helper
helper: ret
;;; the includer's section goes on after an include
        section main, at 0
main:   nop                             ; => 00
        include "library.inc"
.on:    jmp     main.on                 ; => C3 01 00
;;; file library.inc
        section other
other:  ret
;;; falling through keeps the next section directly behind
        section main, at 0
        jmp     first                   ; => C3 03 00
        section first
first:  inr     a                       ; => 3C
        section first.variables
        ds      1
        section second
        jz      .out                    ; => CA 08 00
        ret                             ; => C9
.out:
        section third
        db      1, 2, 3, 4, 5           ; => 01 02 03 04 05
        section fourth
        ret
;;; a chain moves so that its aligned member is aligned
        section main, at 0
        jmp     first                   ; => C3 07 00 00 00 00 00
        section first
first:  inr     a                       ; => 3C
        section second, align 8
        ret                             ; => C9
;;; code that runs off its end
        section main, at 0
        nop                             ; error: runs off the end of section `main`
        section far, at 100h
        nop                             ; warning: no section follows
;;; a gap is closed exactly where that can be done
        section main, at 0
        dw      table, seven, five, three  ; => 10 00 11 00 08 00 0D 00
        section table, align 16
table:  db      0                       ; => 05 05 05 05 05 03 03 03 00
        section seven
seven:  ds      7, 7                    ; => 07 07 07 07 07 07 07
        section five
five:   ds      5, 5
        section three
three:  ds      3, 3
;;; nocross and align
        section main, at 0F8h
        db      table                   ; => FC
        jmp     run                     ; => C3 00 01
        section table
        align   4
table:  db      1                       ; => 01 00 00 00
        section run, nocross
run:    ds      5, 2                    ; => 02 02 02 02 02
;;; variables follow what is stored
        section variables
first:  ds      100
        section main, at 0
        dw      first, text, sizeof(variables), startof(text)   ; => 09 00 08 00 64 00 08 00
        section text
text:   db      1                       ; => 01
;;; the hidden columns
        section main, at 0
        dw      buffer, second, small   ; => F0 C3 30 C4 70 C4
        section buffer, in hidden, stride 64
buffer: ds      16
second: ds      16
        section small, in hidden
small:  ds      16
;;; too long for a hidden run
        section long, in hidden, keep   ; error: needs `stride 64`
        ds      17
;;; regions of the source
        region  high, 7000h, 7003h
        section one, in high, keep
        db      1, 2, 3
        section two, in high, keep      ; error: does not fit in the region `high`; 1 bytes are left there, 1 of them in a row [2: the largest there is section `one`
        db      4, 5
        section three, in hihg, keep    ; error: did you mean `high`
        db      6
        section four, in high, at 0     ; error: outside the region
        db      7
;;; an overlap names both
        section one, at 10h
        db      1, 2, 3
        section two, at 12h             ; error: section `two` overlaps section `one` at 0012h to 0012h;  [1:
        db      4
;;; nothing floats into the space that a block reserves
        jmp     helper                  ; => C3 05 00
buffer: ds      2                       ; => 00 00
        section helper
helper: ret                             ; => C9
;;; org does not step back over bytes
        org     10h
        db      1, 2
        org     11h                     ; error: overlaps the block at 0010h
        db      3
;;; past the end of memory
        org     0FFFFh                  ; error: runs 2 bytes past the end
        jmp     last
last:
;;; a section goes on where it is named again
        section one, at 0
        db      1                       ; => 01
        section two
two:    db      3
        section one
        db      two                     ; => 02 03
;;; bad attributes
        section one, alin 2             ; error: did you mean `align`
        section two, align 3            ; error: power of two
        section two, keep               ; error: with other attributes
        db      sizeof(tow)             ; error: no section `tow`; did you mean `two`
        section main, at 0
        dw      startof(two)
;;; overlays share an address
        section main, at 0
        db      one, two, after         ; => 03 03 07
        section one, overlay scratch
one:    ds      2
        section two, overlay scratch
two:    db      1, 2, 3, 4
        section after
after:  ds      1
;;; clocks
        section main
start:  mvi     b, 2                    ; => 06 02
.loop:  dcr     b                       ; => 05
        jnz     .loop                   ; => C2 02 00
        rz                              ; => C8
        ret                             ; => C9
        assert  clocks(start, $) == 44
;;; clocks need straight code
start:  ret
        nop
        db      clocks(start, $)        ; error: not a stretch of straight code
;;; clocks can size code
start:  lda     0                       ; => 3A 00 00
        rept    (24 - clocks(start, $)) / 4
        nop                             ; => 00 00
        endm
