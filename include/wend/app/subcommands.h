// The program's entry points. Each takes the words from its own name on, and returns an exit
// status.
#pragma once

enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2
};

int play_main(int argc, char **argv);
int replay_main(int argc, char **argv);
int demo_main(int argc, char **argv);
int grid_main(int argc, char **argv);
int map_main(int argc, char **argv);
int maze_main(int argc, char **argv);
