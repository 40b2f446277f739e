// What chapter 23 keeps of a run in time: its history, its snapshots, and enough to go on from.
#include "tests/heat/programs.h"

#define AGAIN RUN "p.ini "
#define AS_GIVEN AGAIN "--step 0.1 "

static void write_problem(double end, double every) {
    write_text(
        scratch("p.ini"),
        formatted("[domain]\nwidth = 1\nheight = 1\ncells = 8 x 4\nconductivity = 1\ncapacity = 5\n"
                  "[region pin]\nwhere = x < 0.125\ntemperature = 10 * time\n"
                  "[region hole]\nwhere = x > 0.875 && y > 0.75\nvoid = true\n"
                  "[probe a, \"b\"]\nx = 0.5\ny = 0.5\n[time]\nend = %g\nstep = 0.1\ninitial = "
                  "1\nevery = %g\n",
                  end, every));
}

static double printed(const char *command) {
    return strtod(shell("%s", command).out, NULL);
}

Test(journals, the_history_has_a_row_for_each_step_and_ends_on_the_values) {
    write_problem(1, 1);
    const Outcome outcome = shell(AGAIN "--history h.csv");
    expect_status(outcome, 0);
    cr_expect_str_eq(shell("head -n 1 h.csv").out,
                     "time,\"probe.a, "
                     "\"\"b\"\"\",min,max,heat_flow.left,heat_flow.right,heat_flow.bottom,heat_"
                     "flow.top,heat_flow.pin,source,stored\n");
    cr_expect_str_eq(shell("tail -n +2 h.csv | cut -d, -f1 | xargs").out,
                     "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1\n");
    expect_near(outcome, "heat_flow.pin", printed("tail -n 1 h.csv | cut -d, -f9"), 1e-9);
    expect_near(outcome, "stored", printed("tail -n 1 h.csv | cut -d, -f11"), 1e-9);
    write_problem(0.5, 1);
    expect_near(shell(AGAIN), "probe.a, \"b\"", printed("grep ^0.5, h.csv | cut -d, -f2"),
                number(about(outcome, "uncertainty"), "probe.a, \"b\""));
}

Test(journals, snapshots_are_numbered_and_have_their_times) {
    write_problem(1, 0.25);
    expect_status(shell("mkdir out && " AGAIN "--output 'out/a \"b.vtk' --output t.csv"), 0);
    cr_expect_str_eq(shell("echo t*.csv").out,
                     "t.csv t_0000.csv t_0001.csv t_0002.csv t_0003.csv t_0004.csv\n");
    expect_status(shell("cmp t.csv t_0004.csv"), 0);
    cr_expect_float_eq(printed("head -n 1 t_0001.csv"), 3, 1e-6); // the pinned cells, at 0.3
    cr_expect_eq(occurrences(read_text(scratch("t_0001.csv")), "nan"), 1);

    const Outcome series = shell("cat out/*.vtk.series");
    cr_expect_eq(json_array_size(member(series, "files")), 5);
    expect_text(last_of(series, "files"), "name", "a \"b_0004.vtk");
    cr_expect_eq(occurrences(series.out, "\"time\": 0.8}"), 1);
}

Test(journals, a_run_in_two_parts_equals_a_run_in_one) {
    write_problem(1, 0.2);
    const Outcome whole = shell(AS_GIVEN "--history whole.csv");
    expect_status(shell(AS_GIVEN "--iterations 5 --output a.npy --output a.vtk --history h.csv"),
                  0);
    const Outcome rest = shell(
        AS_GIVEN "--initial a.npy --start-time 0.5 --output a.npy --output a.vtk --history h.csv");
    expect_status(rest, 0);
    expect_near(rest, "iterations", 5, 0);
    expect_near(rest, "stored", number(whole, "stored"), 1e-6);
    expect_near(rest, "energy_imbalance", 0, 1e-6);
    cr_expect_str_eq(shell("cut -d, -f1 h.csv").out, shell("cut -d, -f1 whole.csv").out);
    cr_expect_eq(json_array_size(member(shell("cat a.vtk.series"), "files")), 6);
}

Test(journals, a_signal_keeps_what_is_done_and_says_how_to_go_on) {
    write_problem(1e5, 1e4);
    const Outcome cut =
        shell("env --default-signal=INT sh \"$SCRIPTS\"/signal_when.sh solving INT " AS_GIVEN
              "--output a.npy --history h.csv");
    expect_status(cut, 130);
    expect_flag(cut, "converged", false);
    expect_near(cut, "time", printed("tail -n 1 h.csv"), 1e-9);
    const char *flags = strstr(cut.err, "--initial a.npy --start-time");
    cr_assert(flags, "%s", cut.err);

    write_problem(number(cut, "time") + 0.3, 1e4);
    const Outcome rest = shell(AS_GIVEN "%s", flags);
    expect_near(rest, "iterations", 3, 0);
    expect_near(rest, "stored", number(shell(AS_GIVEN), "stored"), 1e-6 * number(rest, "stored"));
}

Test(journals, nothing_that_is_needed_is_overwritten) {
    write_problem(1, 0.5);
    expect_status(shell(AGAIN "--output a.npy && cp a_0001.npy kept.npy && echo notes >h.csv"), 0);
    expect_error(shell(AGAIN "--initial a_0001.npy --output a.npy"), 2, "a_0001.npy would replace");
    expect_error(shell(AGAIN "--output h.csv --history h_0002.csv"), 2, "both");
    expect_error(shell(AGAIN "--initial a_0001.npy --start-time 0.5 --history h.csv"), 2,
                 "other columns");
    expect_status(shell(AGAIN "--initial a_0001.npy --start-time 0.5 --output a.npy"), 0);
    expect_status(shell("cmp a_0001.npy kept.npy && grep notes h.csv"), 0);
}

Test(journals, snapshots_that_would_fill_the_disk_are_refused) {
    write_problem(999, 0.1);
    const char *many = "$(for n in $(seq 50); do echo --output $n.dat; done)"; // 100 TB
    expect_error(shell(AGAIN "--size 2000 %s", many), 2, "GB free; raise every");
    expect_status(shell("ls 1*.dat"), 2);
}

Test(journals, a_snapshot_that_cannot_be_written_costs_no_other_file) {
    write_problem(1, 0.5);
    expect_error(shell("mkdir a_0001.npy && " AGAIN "--output a.npy --history h.csv"), 3,
                 "a_0001.npy");
    expect_status(shell("test -s a.npy && test -s h.csv"), 0);
}

Test(journals, a_history_that_a_spreadsheet_saved_can_be_gone_on_with) {
    write_problem(1, 1);
    expect_status(shell(AGAIN "--iterations 5 --output a.npy --history h.csv"), 0);
    expect_status(shell("sed -i 's/$/\\r/; 1s/^/\\xef\\xbb\\xbf/' h.csv"), 0);
    expect_status(shell(AGAIN "--initial a.npy --start-time 0.5 --history h.csv"), 0);
    cr_expect_str_eq(shell("tail -n +2 h.csv | cut -d, -f1 | xargs").out,
                     "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1\n");
}

Test(journals, a_shorter_run_sets_the_last_ones_later_snapshots_aside) {
    write_problem(1, 0.5);
    expect_status(shell(AGAIN "--output a.npy"), 0);
    write_problem(0.5, 0.5);
    expect_status(shell(AGAIN "--output a.npy"), 0);
    cr_expect_str_eq(shell("echo a_*").out, "a_0000.npy a_0001.npy a_0002.npy.old\n");
}

Test(journals, a_name_that_a_series_cannot_hold_is_refused) {
    write_problem(0.2, 0.1);
    expect_error(shell(AGAIN "--output W\xe4rme.vtk"), 2, "is not in UTF-8");
}
