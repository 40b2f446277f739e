#pragma once

#include "common/harness/problems/network.h"

// The largest temperature that this heat would cause, if it could flow only towards the known
// temperatures. With fewer ways out, that is seldom less than the truth, and often far more.
double temperature_error_bound(const Network *net, Field heat);
