// Stopping in good order.
#pragma once

// From now on Ctrl-C, SIGTERM or a lost terminal is only noted, so that the solve can end and write
// its files. A second Ctrl-C or SIGTERM, or a SIGQUIT, ends the program and leaves no half a file.
void catch_signals(void);
int caught_signal(void); // 0 if none
