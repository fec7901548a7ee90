;;; statements
* a comment
        title   'a test!'
10 start nop ! inr a                    ; => 00 3C
  loop  dcr     b       ; comment ! inr c
                                        ; => 05 0C 00 00 00 00 00 00 00 00 00 00 00 00
org     10h
my$name equ     1111$0000b
myname  equ     0f0h
        db      my$na$me, loop          ; => F0 02 00 00 00 00 00 00 00 00 00 00 00 00 00 00
here    org     20h
        db      here                    ; => 20
        end     start
;;; registers and mnemonics are numbers
count   set     b
        mov     7, count                ; => 78
        push    6                       ; => F5
        push    sp                      ; => F5
        db      jmp, (mov), m, psw      ; => C3 40 06 06
        mvi     a, ret                  ; => 3E C9
;;; expressions
        dw      2+1 shl 4, 1+2 and 2, not 0, not 1+1, 7 mod 4, -6/2, 0ffffh/10
                                        ; => 12 00 02 00 FF FF FD FF 03 00 FD FF 99 19
        dw      high 1234h+1, low 12ffh+1, 1 eq 1, 1=1, -1 lt 0, (0ffffh+1)/2
                                        ; => 12 00 00 00 FF FF FF FF 00 00 00 00
        dw      'AB', $, $              ; => 41 42 1C 00 1E 00
        db      'it''s', '\', 'a\n'     ; => 69 74 27 73 5C 61 5C 6E
        mvi     a, 0fffeh               ; => 3E FE
;;; only bit 0 of a condition counts
        if      2
        db      1
        else
        db      0                       ; => 00
        endif
        if      0
        prose that is no code
        endif
;;; macros
wait    macro   count, text
        local   again
again:  mvi     b, count
        jnz     again
        if      not nul text
        db      '&TEXT', '&text', 'TEXT'
        endif
x&count equ     count
        endm
        wait    1                       ; => 06 01 C2 00 00
        wait    2, ab                   ; => 06 02 C2 05 00 41 42 26 74 65 78 74 54 45 58 54
        db      x2                      ; => 02
bytes   macro   list
        db      list
        endm
        bytes   <1, 2>                  ; => 01 02
        bytes   %3+4                    ; => 07
once    macro
        db      1
once    macro
        db      2
        endm
        endm
        once                            ; => 01
        once                            ; => 02
;;; loops
        irp     pair, <b, d>            ; => C5 D5
        push    pair
        endm
        irpc    digit, 12               ; => 01 02
        db      digit
        endm
        rept    3                       ; => 07
        db      7
        exitm
        endm
;;; a macro library
        maclib  part
        one                             ; => 01
;;; file part.lib
one     macro
        db      1
        endm
;;; a number wraps at 16 bits
        dw      10000h-2        ; => FE FF
;;; but not one that no source could mean
        dw      4294967297      ; error: too large for the dialect `dri`
