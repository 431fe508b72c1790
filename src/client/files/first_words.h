#pragma once

#include "client/files/header.h"

namespace rinse::client {

// Judges a first row of words above rows of words, where no figure tells names from data. It goes
// by how the words are written, and by whether they come again.
FirstRow judge_first_words(Rows rows);

}  // namespace rinse::client
