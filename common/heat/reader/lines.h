// Splits a problem file into its [headings] and its lines of key = value.
#pragma once

typedef struct {
    void (*section)(void *context, char *heading, int line);
    void (*entry)(void *context, char *key, char *value, int line);
    void *context;
} Listener;

// Spoils the text. While the listener is called, messages name the path and the line.
void read_ini(const char *path, char *text, Listener listener);
