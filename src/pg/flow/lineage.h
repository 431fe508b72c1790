#pragma once

#include "core/flow/lineage.h"
#include "pg/flow/store.h"

namespace rinse::pg::flows {

// The published steps of a flow or of its sample. Use it as the flow's owner.
struct Graph final : flow::Lineage {
  Graph(Flow owner_flow, std::string steps_schema);

  bool exists(const std::string& table) const override;
  std::string key_of(const Edge& edge) const override;
  Pairs pairs(const std::string& select, const Names& keys) const override;

  Flow flow;
};

struct StepTable {
  Graph graph;
  // A step, or its exceptions.
  std::string name;
};

// Raises an error unless one of the caller's flows made the relation.
StepTable require_step_table(Oid relation);

}  // namespace rinse::pg::flows
