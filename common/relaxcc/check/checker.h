// relaxcc --check. It finds faults from what a program touched, whether or not the answer changed.
//
// hooks.cpp hears of each access, accesses.cpp finds its cells in the shadow, and races.cpp judges
// them by the order that timeline.cpp, order.cpp and fences.cpp keep. locals.cpp follows what a
// thread has left unset, and rehearsal.cpp finds out whether such a value matters.
#pragma once

namespace check {

void start_checker();

} // namespace check
