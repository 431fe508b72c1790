#pragma once

#include "core/flow/job.h"

// Queries that give a step's rows from those of its input, for KEEP ... AS VIEWS. Each leaves out
// the rows that are in the table `exceptions`, so it need not repeat the step's CHECKs. A condition
// on row_id, or on the cluster of a CLUSTERING, reaches the indexes of the tables below.
namespace rinse::flow {

std::string mapping_view(Branch branch, const Relation& input, std::string_view exceptions);
std::string merging_view(Branch branch, const Relation& input, std::string_view exceptions);
// `labels` has the row_id and cluster of each member that is not the first of its cluster.
std::string clustering_view(const Relation& members, std::string_view labels,
                            std::string_view exceptions);

}  // namespace rinse::flow
