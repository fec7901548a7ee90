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
one:    db      1, 2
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
        db      clocks(start, $)        ; error: not straight code
;;; clocks can size code
start:  lda     0                       ; => 3A 00 00
        rept    (24 - clocks(start, $)) / 4
        nop                             ; => 00 00
        endm
;;; without `end`, the first code is the program, whatever else is kept
        section text
text:   db      "A"
        section game
        lxi     h, text                 ; => 21 06 00
        jmp     $                       ; => C3 03 00 41 07
        section credits, keep
        db      7
;;; fixed data is not the program
        section game
        lda     table                   ; => 3A 08 00
        jmp     $                       ; => C3 03 00 00 00
        section table, at 8
table:  db      1                       ; => 01
;;; a subroutine before the program leaves its start in doubt
        section helper
helper: ret
        section game                    ; error: could start in section `helper` or in section `game`; name its first instruction
        call    helper
        jmp     $
;;; so does fixed code beside a main program that nothing refers to
        section handler, at 38h
        jmp     $
        section main                    ; error: could start in section `handler` or in section `main`
        jmp     $
;;; a label on a section line belongs to that section
        section main
        lxi     h, table                ; => 21 08 00
        jmp     $                       ; => C3 03 00 00 00
table:  section data, align 8
        db      1                       ; => 01
;;; a label just before a section that has none names its first byte
        section main
        lxi     h, table                ; => 21 08 00
        jmp     $                       ; => C3 05 00
table:
        section data, align 8
        db      1                       ; => 01
;;; which must then be able to lie there
        section main, at 0
        lxi     h, table
        ret
table:                                  ; error: `table` stands at the end of section `main`
        section data, align 8
        db      1
;;; the end of a table keeps nothing
        section main
        lxi     h, table_end            ; => 21 09 00
        mvi     b, last - table         ; => 06 01
        jmp     $                       ; => C3 05 00
table:  db      1                       ; => 01
table_end:
last    equ     table_end
        section unused
        db      2
;;; a call may return
        section main, at 0
        cz      beep                    ; error: runs off the end of section `main`
        section loop, align 256
        jmp     $
        section beep
beep:   ret
;;; unless its routine cannot
        section main, at 0
        call    play                    ; => CD 03 00
        section table, align 256
        db      1
        section play
play:   jmp     $                       ; => C3 03 00
;;; code runs from a block into a section, and through an empty one
        org     0
        nop                             ; => 00
        section empty
        section main
        jmp     $                       ; => C3 01 00
;;; a section that is opened again runs into what follows there
        section main
        nop                             ; => 00
        section text
        db      "unused"
        section main
        inr     a                       ; => 3C
        section rest
        jmp     $                       ; => C3 02 00
;;; code runs into a file that is included after it
        section main
        nop                             ; => 00 C9
        include "rest.inc"
        include "other.inc"
;;; file rest.inc
        section rest
        ret
;;; file other.inc
        section other
        jmp     $
;;; but not out of one
        section main
        jmp     helper
        include "helper.inc"
        section rest
        ret
;;; file helper.inc
        section helper
helper: nop                             ; error: no section follows it in its file
;;; a variable keeps the label that it was set to
        section main
        jmp     user                    ; => C3 03 00
        section unused
where   =       table
        ret
        section user
user:   lda     where                   ; => 3A 07 00
        ret                             ; => C9
        section table
table:  db      9                       ; => 09
;;; a buffer with no size comes last
        section helper
helper: ret                             ; => C9
        section main
start:  lxi     h, buffer               ; => 21 07 00
        jmp     helper                  ; => C3 00 00
buffer:
        end     start
;;; behind a block it leaves no room
        section helper
helper: ret
        org     0
start:  lxi     h, buffer
        jmp     helper
buffer  equ     $                       ; error: `buffer` has no size, so it takes the memory that section `helper` needs
        end     start
;;; the top of a stack is no such buffer
        section helper
helper: ret
        org     0
start:  lxi     sp, top                 ; => 31 08 00
        jmp     helper                  ; => C3 08 00 00 00 C9
        ds      2
top:
        end     start
;;; an overlay starts out with the only bytes that it has
        section main, at 0
        db      lives, score            ; => 02 02
        section lives, overlay variables
lives:  db      3                       ; => 03
        section score, overlay variables
score:  ds      2
;;; start-up code may not use the variables under it
        section setup, over level       ; error: section `setup` uses section `level`, over which it lies
start:  call    clear
        jmp     $
        section clear
clear:  sta     level
        ret
        section level
level:  ds      100
        end     start
;;; and nothing may come back to it
        section setup, over level, with title
start:  jmp     play
        section title
title:  db      1
        section play                    ; error: section `play` needs section `title`
play:   lda     title
        sta     level
        jmp     play
        section level
level:  ds      100
        end     start
;;; nor is one that goes to SP through HL
        section helper
helper: ret
        org     0
start:  lxi     h, top                  ; => 21 07 00
        sphl                            ; => F9
        jmp     helper                  ; => C3 07 00 C9
top:
        end     start
;;; a stack that starts some way behind the code has that memory to itself
        section helper
helper: ret                             ; => C9
        section main
start:  lxi     sp, free + 64           ; => 31 47 00
        jmp     helper                  ; => C3 00 00
free:
        end     start
;;; also if a constant says how far
        section helper
helper: ret                             ; => C9
        section main
start:  lxi     sp, main_top            ; => 31 47 00
        jmp     helper                  ; => C3 00 00
main_top equ    $ + 64
        end     start
;;; so no section is put between a block and its stack
        section helper
helper: ret
        org     0
start:  lxi     sp, stack
        jmp     helper
stack   equ     $+100                   ; error: `stack` has no size
        end     start
;;; a label that is only compared marks an end
        section helper
helper: ret
        org     0
start:  cpi     low(done)               ; => FE 09
        mvi     a, high(done)           ; => 3E 00
        cmp     h                       ; => BC
        jmp     helper                  ; => C3 09 00
        db      7                       ; => 07 C9
done:
        end     start
;;; data with no label goes on from the data before it
        section main, at 0
        lda     table + 2               ; => 3A 06 00
        ret                             ; => C9
        section table
table:  db      1, 2                    ; => 01 02
        section table.more
        db      3                       ; => 03
;;; a restart that never returns may end a section
        section main, at 0
        lda     table                   ; => 3A 08 00
        rst     0                       ; => C7 00 00 00 00
        section table, align 8
table:  db      1                       ; => 01
;;; code that reads the screen needs the ROM of model 3 hidden
        section main
start:  call    peek
        hlt
        section peek, reads_screen      ; error: section `peek` reads the screen under the ROM of model 3
peek:   mov     a, m
        ret
        end     start
;;; which a program may do by itself
        section main
start:  mvi     a, 82h                  ; => 3E 82
        mov     b, a                    ; => 47
        out     0F7h                    ; => D3 F7
        jmp     peek                    ; => C3 08 00
        section peek, reads_screen
peek:   mov     a, m                    ; => 7E
        ret                             ; => C9
        end     start
;;; a program that chooses the screen for its `ram` is taken at its word
        region  ram, 0E030h, 0FF00h
        section main
start:  jmp     start                   ; => C3 30 E0
