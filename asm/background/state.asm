; All that the renderer's files share. A contract names what its routine `Reads` and `Writes` of
; it, by a variable's name or its group's, and the tests hold it to that.
;
; In memory of their own:
;
;   level           the program's unpacked level
;   window          ID, ATTR, XCHG and FRAME; see window.asm
;   figures         the slots, and `figure`
;   stale_boxes     what figures_redraw has yet to draw
;   cell_cache      which cells' pictures are kept
;   span            the part of a box that is being drawn
;
; Contracts leave out the screen and the `buffer`; `tiles` and `covers`, which say where the tile
; set has its parts; and `stack_pointer` and `run_mode`, which are set just before each use. They
; also leave out what a routine changes and puts back.
;
; The variables below are operands of instructions, as an operand is read in half the time. Each
; lies in the routine that reads it most. Any other operand is private to its file.

; Group `selection`: the cell that is being drawn, and which of its lines.
cell            equ     draw_front.cell         ; Its address in ID.
cell_bands      equ     draw_behind.bands       ; A bit for each band that is asked for.
lowest_band     equ     draw_piece.lowest_band  ; The lowest of them, times TOP_BAND_STEP.
top_line        equ     draw_image.top_line     ; The line above the highest.
line_count      equ     draw_through_buffer.lines

; Group `pen`: where and how a script draws.
origin          equ     draw_image.origin       ; A cell's first byte, on the line just below it.
frame           equ     run_script.frame        ; Which picture its tile shows.
not_in_groups   equ     run_script.not_in_groups ; A clear bit for each group that the cell is in.
stack_pointer   equ     restore_stack.pointer   ; SP, while that points at the screen.
        if      DRAW_FOR_SPEED
highest_piece   equ     draw_piece.highest      ; The top of what the cell has so far; 0 if blank.

; Group `entering`: what background_enter remembers so that it can copy cells.
open_bands      equ     looks_alike.open_bands  ; The chosen cell's bands in which neighbours show.
cleared_to      equ     draw_run.cleared_to     ; The first cell of the row that is not clear yet.
drawn_end       equ     draw_run.drawn_end      ; The page after the last entry of DRAWN.
        endif

; Group `window` has one too: it is not 0 once a cell has been set. Whoever asks may clear it.
last_mark       equ     background_set_tile.mark

; The rest are patch points, where one file changes another's code.

; Group `figure_calls`: calls that figures turn to themselves.
fill_call       equ     background_enter.fill   ; Of fill_window.
redraw_call     equ     background_redraw.redraw ; Of redraw_cell.
        if      DRAW_FOR_SPEED
in_the_way_call equ     draw_direct.in_the_way  ; Of kind_entry.
        endif

; Group `cover_calls`: one that figures/covers.asm turns to itself while it draws a cover.
bars_call       equ     run_script.draw_bars    ; Of draw_bars.

        if      DRAW_FOR_SPEED
; Group `door_halves`: what doors.asm changes while only half of a cell is to be written.
origin_column   equ     origin_of.first_column  ; Where the pushes of a line start.
copy_line_step  equ     copy_cell.line_step     ; From there to the next line.
copy_pushes     equ     copy_cell.written - 2   ; Two instructions, of which one may be NOP.
bars_pushes     equ     draw_bars.pushes        ; The same two.

; Group `run_mode`: the instructions, ORA M or ANA M, that piece.asm sets for each pass.
run_first_mode  equ     combined_run.first
run_last_mode   equ     combined_run.last
        endif
