// Reading a formula's text into a tree.
#pragma once

#include "common/heat/formula/node.h"

Node *parse_formula(const Entry *entry); // a mistake ends the program
Node *constant_node(double value);
