; The section lib.tape alone: as a program has it, or with REPLACEMENT as its medium needs it.
        ifdef REPLACEMENT
        include "lib/boot/reader.asm"
        assert  sizeof(lib.tape) <= TAPE_READER_ROOM
        else
        include "lib/tape.asm"
        endif

        end     tape_find
