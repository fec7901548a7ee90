; `tape_find` and `tape_read` for the medium whose constants are defined.
        include "lib/tape/find.asm"

        ifdef FAST_BAUD
        include "lib/boot/fast.asm"
        else
        ifdef MODULE_DIRECTORY
        include "lib/boot/module.asm"
        else
        include "lib/tape/usual.asm"
        include "lib/boot/monitor.asm"
        endif
        endif
