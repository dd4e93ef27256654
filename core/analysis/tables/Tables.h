#pragma once

// This file makes any table that `lockstep export` can write, by its name. The other headers in this folder
// declare most of the tables themselves.

#include "core/io/tables/Table.h"
#include "core/project/Project.h"

namespace lockstep {

/// The names that `lockstep export` takes.
std::vector<std::string> tableNames();

/// Whether it can be had of one run.
bool isOfRuns(const std::string& name);

/// One of the project's tables: of the given run, or else of the current findings as the analysts corrected
/// them. Throws InputError if there is no such table, or the project has nothing to put in it.
Table makeTable(const Project& project, const std::string& name, std::optional<int> run = {});

Table reviewsTable(const ReviewLog& log);
Table reviewsTable(const ReviewLog& log, std::span<const int> reviews);
Table sellerLabelsTable(const Dataset& dataset);

} // namespace lockstep
