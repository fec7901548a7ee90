; The end of a self-unpacking program: unpacks STREAM to UNPACKED and jumps to ENTRY.
        include "lib/zx0.asm"

        section boot.unpack
start:  lxi     d, STREAM
        lxi     b, UNPACKED
        call    zx0_unpack
        jmp     ENTRY

        end     start
