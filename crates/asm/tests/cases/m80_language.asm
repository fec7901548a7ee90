;;; statements
        title   It's a test
        .8080
        aseg
        org     0
        public  start
        .comment *
not read
*
start:: nop             ; a ! inr a     ; => 00
$x.y:   db      $x.y                    ; => 01
n       defl    1
n       aset    n+1
        db      n, x'1f'                ; => 02 1F
        .radix  16
        db      10                      ; => 10
        .radix  10
        .phase  100h
        dw      $                       ; => 00 01
        .dephase
        ds      2, 7                    ; => 07 07
        dc      'ab'                    ; => 61 E2
        end     start
;;; expressions
        aseg
        dw      2+1 shl 4, not 0, high 1234h+1, low 12ffh+1, -2 shr 1, -6/2, 0ffffh/10
                                        ; => 12 00 FF FF 13 00 00 01 FF 7F FD FF 00 00
        dw      1 eq 1, -1 lt 0, 'AB', "AB", $, $
                                        ; => FF FF 00 00 42 41 42 41 16 00 18 00
        db      "a\n", jmp              ; => 61 5C 6E C3
;;; conditionals
        aseg
known   equ     2
        if      known
        db      1                       ; => 01
        endif
        ife     known
        else
        db      2                       ; => 02
        endif
        ifdef   known
        db      3                       ; => 03
        endif
        ifb     <>
        db      4                       ; => 04
        endif
        ifidn   <a>, <a>
        db      5                       ; => 05
        endif
        ifdif   <a>, <b>
        db      6                       ; => 06
        endif
        if1
        .printx /first/
        endif
        cond    1
        db      7                       ; => 07
        endc
;;; macros
        aseg
jump    macro   when, list
        local   skip
        j&when  skip
        irp     item,<list>
        db      item
        endm
skip:
        endm
        jump    nz, <1, 2>              ; => C2 05 00 01 02
        jump    c, %1 + 2               ; => DA 09 00 03
        jump    z 3                     ; => CA 0D 00 03
        jump    z,3!+1                  ; => CA 11 00 04
text    macro   word
        db      '&word', 'word'
        endm
        text    <A!>B>                  ; => 41 3E 42 77 6F 72 64
;;; Zilog's mnemonics
        aseg
        .z80
        ld      a, (5)                  ; => 3A 05 00
        jp      1234h                   ; => C3 34 12
        defb    1                       ; => 01
;;; what is not supported is named
        extrn   other                   ; error: `extrn` is not supported
        dseg                            ; error: `dseg` is not supported
        if2                             ; error: only one of two passes
        db      1
        endif
        ifdef   later                   ; error: defined further on
        endif
        ifndef  size
size    equ     1
        endif
later:
