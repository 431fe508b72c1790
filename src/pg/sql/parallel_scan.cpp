// The tables are cut into numbered chunks of pages. Each worker takes the next chunk that nobody
// has, runs the plan's scan on just those pages, and sends the rows as text through its queue. The
// leader always takes the lowest chunk from the heads of the queues, and a full queue makes its
// worker wait. A Gather node would send tuples, and in no particular order.

#include "pg/sql/parallel_scan.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "pg/runtime/compat.h"
#include "pg/sql/receiver.h"

extern "C" {
#include <access/heapam.h>
#include <access/parallel.h>
#include <access/table.h>
#include <access/xact.h>
#include <catalog/pg_proc.h>
#include <miscadmin.h>
#include <nodes/nodeFuncs.h>
#include <optimizer/paths.h>
#include <parser/parsetree.h>
#include <port/atomics.h>
#include <storage/bufmgr.h>
#include <storage/proc.h>
#include <utils/lsyscache.h>
#include <utils/plancache.h>
#include <utils/rel.h>
#include <utils/snapmgr.h>
}

namespace rinse::pg {
namespace {

// The parts of the shared memory.
enum SharedPart : uint8_t { chunks_part = 1, pages_part, plan_part, query_part, queues_part };

struct Chunks {
  // A queue holds about four, so that its worker can go on while the leader works on a group.
  uint64_t pages_in_each() const { return std::max<uint64_t>(queue_bytes / 4 / BLCKSZ, 1); }
  uint64_t take() { return pg_atomic_fetch_add_u64(&next, 1); }

  pg_atomic_uint64 next;
  size_t queue_bytes;
};

// What a worker sends last, in place of a chunk's number.
constexpr uint64_t no_more_chunks = UINT64_MAX;

// The functions down to the first class are PostgreSQL calls, and may raise.

bool is_plain_scan(const Plan* node) {
  if (!IsA(node, SeqScan) || !node->parallel_safe || node->qual != NIL) return false;
  for (int i = 0; i < list_length(node->targetlist); ++i) {
    Expr* field = list_nth_node(TargetEntry, node->targetlist, i)->expr;
    Oid output = InvalidOid;
    bool is_varlena = false;
    getTypeOutputInfo(exprType(reinterpret_cast<Node*>(field)), &output, &is_varlena);
    if (func_parallel(output) != PROPARALLEL_SAFE) return false;
  }
  return true;
}

// The plan itself, or its scan of each partition.
List* nodes_of(const PlannedStmt& statement) {
  Plan* top = statement.planTree;
  return IsA(top, Append) ? castNode(Append, top)->appendplans : lappend(NIL, top);
}

// Also notes the size of each scan's table. Pages that are added later have no row for us.
int workers_for(const PlannedStmt& statement, const List* scans, BlockNumber* pages) {
  if (statement.subplans != NIL) return 0;
  RelOptInfo* all = makeNode(RelOptInfo);
  all->reloptkind = RELOPT_BASEREL;
  all->rel_parallel_workers = -1;
  double total = 0;
  for (int i = 0; i < list_length(scans); ++i) {
    const auto* node = static_cast<Plan*>(list_nth(scans, i));
    if (!IsA(node, SeqScan)) return 0;
    const Index entry = reinterpret_cast<const Scan*>(node)->scanrelid;
    Relation table = table_open(rt_fetch(entry, statement.rtable)->relid, AccessShareLock);
    const bool is_heap = table->rd_tableam == GetHeapamTableAmRoutine();
    const int stated = RelationGetParallelWorkers(table, -1);
    pages[i] = RelationGetNumberOfBlocks(table);
    table_close(table, NoLock);
    if (!is_heap || stated == 0 || !is_plain_scan(node)) return 0;
    all->rel_parallel_workers = std::max(all->rel_parallel_workers, stated);
    total += pages[i];
  }
  return compute_parallel_worker(all, total, -1, max_parallel_workers_per_gather);
}

// This checks the rights.
QueryDesc* start_executor(PlannedStmt* statement, const char* text) {
  QueryDesc* query = CreateQueryDesc(statement, text, GetActiveSnapshot(), InvalidSnapshot,
                                     None_Receiver, nullptr, nullptr, 0);
  ExecutorStart(query, 0);
  return query;
}

void end_executor(QueryDesc* query) {
  ExecutorFinish(query);
  ExecutorEnd(query);
  FreeQueryDesc(query);
}

void read_pages(const QueryDesc& query, BlockNumber first, BlockNumber count,
                DestReceiver& receiver) {
  MemoryContext caller = MemoryContextSwitchTo(query.estate->es_query_cxt);
  ScanState& scan = castNode(SeqScanState, query.planstate)->ss;
  if (scan.ss_currentScanDesc == nullptr) {
    scan.ss_currentScanDesc = table_beginscan_strat(
        scan.ss_currentRelation, query.estate->es_snapshot, 0, nullptr, true, false);
    // Or each chunk would count as a scan in the table's statistics.
    scan.ss_currentScanDesc->rs_flags &= ~SO_TYPE_SEQSCAN;
  }
  ExecReScan(query.planstate);
  heap_setscanlimits(scan.ss_currentScanDesc, first, count);
  while (true) {
    TupleTableSlot* row = ExecProcNode(query.planstate);
    if (TupIsNull(row)) break;
    receiver.receiveSlot(row, &receiver);
  }
  MemoryContextSwitchTo(caller);
}

// A block of shared memory for each of the parts, in their order.
void allot(ParallelContext* team, const std::array<size_t, queues_part>& sizes) {
  for (const size_t size : sizes) shm_toc_estimate_chunk(&team->estimator, size);
  shm_toc_estimate_keys(&team->estimator, sizes.size());
  InitializeParallelDSM(team);
  for (size_t i = 0; i < sizes.size(); ++i) {
    shm_toc_insert(team->toc, chunks_part + i, shm_toc_allocate(team->toc, sizes[i]));
  }
}

template <typename T>
T* shared(shm_toc* contents, SharedPart part) {
  return static_cast<T*>(shm_toc_lookup(contents, part, false));
}

shm_mq* queue_of(shm_toc* contents, int worker) {
  const size_t size = shared<Chunks>(contents, chunks_part)->queue_bytes;
  return reinterpret_cast<shm_mq*>(shared<char>(contents, queues_part) + worker * size);
}

ParallelContext* launch(int workers, const char* plan, const char* query,
                        std::span<const BlockNumber> pages) {
  ParallelContext* team = CreateParallelContext("$libdir/pg_rinse", "rinse_scan_chunks", workers);
  const size_t queue_bytes = MAXALIGN(RowGroup::usual_bytes());
  allot(team, {sizeof(Chunks), pages.size_bytes(), std::strlen(plan) + 1, std::strlen(query) + 1,
               workers * queue_bytes});
  auto* chunks = shared<Chunks>(team->toc, chunks_part);
  pg_atomic_init_u64(&chunks->next, 0);
  chunks->queue_bytes = queue_bytes;
  std::ranges::copy(pages, shared<BlockNumber>(team->toc, pages_part));
  std::memcpy(shared<char>(team->toc, plan_part), plan, std::strlen(plan) + 1);
  std::memcpy(shared<char>(team->toc, query_part), query, std::strlen(query) + 1);
  for (int i = 0; i < team->nworkers; ++i) {
    shm_mq_set_receiver(shm_mq_create(queue_of(team->toc, i), queue_bytes), MyProc);
  }
  LaunchParallelWorkers(team);
  return team;
}

// One end of a worker's queue. What is put at once must be got at once.
class Channel {
 public:
  // The worker's handle is for the leader's end.
  Channel(shm_mq* queue, dsm_segment* segment, BackgroundWorkerHandle* worker = nullptr)
      : end_(call([&] { return shm_mq_attach(queue, segment, worker); })), worker_(worker) {}

  void put(std::span<const char> bytes) {
    // A long message would be put together in memory that nobody counts.
    constexpr size_t longest = 64 << 10;
    for (size_t at = 0; at < bytes.size(); at += longest) {
      send(bytes.subspan(at, std::min(longest, bytes.size() - at)), false);
    }
  }

  void get(std::span<char> room) {
    while (!room.empty()) {
      Size size = 0;
      void* message = nullptr;
      check(call([&] { return shm_mq_receive(end_, &size, &message, false); }));
      std::memcpy(room.data(), message, std::min(size, room.size()));
      room = room.subspan(std::min(size, room.size()));
    }
  }

  void put_chunk(uint64_t number) {
    send({reinterpret_cast<const char*>(&number), sizeof number}, true);
  }

  uint64_t get_chunk() {
    uint64_t number = 0;
    get({reinterpret_cast<char*>(&number), sizeof number});
    return number;
  }

 private:
  void send(std::span<const char> message, bool at_once) {
    check(call([&] { return compat::send(end_, message.data(), message.size(), at_once); }));
  }

  void check(shm_mq_result result) const {
    if (result == SHM_MQ_SUCCESS) return;
    // This raises the worker's own error, if it had one.
    call([&] {
      if (worker_ != nullptr) WaitForBackgroundWorkerShutdown(worker_);
      CHECK_FOR_INTERRUPTS();
    });
    throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                "a parallel scan lost one of its processes",
                "See the server's log, or set max_parallel_workers_per_gather to 0.");
  }

  shm_mq_handle* end_;
  BackgroundWorkerHandle* worker_;
};

// A worker's whole life.
void scan_chunks(dsm_segment* segment, shm_toc* contents) {
  Chunks& chunks = *call([&] { return shared<Chunks>(contents, chunks_part); });
  const auto* pages = call([&] { return shared<BlockNumber>(contents, pages_part); });
  const char* text = call([&] { return shared<char>(contents, query_part); });
  auto* statement = static_cast<PlannedStmt*>(
      call([&] { return stringToNode(shared<char>(contents, plan_part)); }));
  const List* scans = call([&] { return nodes_of(*statement); });
  shm_mq* queue = call([&] { return queue_of(contents, ParallelWorkerNumber); });
  shm_mq_set_sender(queue, MyProc);
  Channel leader(queue, segment);

  uint64_t chunk = chunks.take();
  const auto send = [&](const RowGroup& rows, uint64_t /*rows_seen*/) {
    leader.put_chunk(chunk);
    rows.write([&](std::span<const char> bytes) { leader.put(bytes); });
  };
  const uint64_t step = chunks.pages_in_each();
  uint64_t end = 0;
  for (int i = 0; i < list_length(scans); ++i) {
    const uint64_t start = end;
    end += (pages[i] + step - 1) / step;
    if (chunk >= end) continue;
    const ScratchContext scratch;
    statement->planTree = static_cast<Plan*>(list_nth(scans, i));
    QueryDesc* query = call([&] { return start_executor(statement, text); });
    Receiver<RowGroup> receiver(send);
    call([&] { receiver.rStartup(&receiver, CMD_SELECT, query->tupDesc); });
    for (; chunk < end; chunk = chunks.take()) {
      const uint64_t first = (chunk - start) * step;
      call([&] { read_pages(*query, first, std::min(step, pages[i] - first), receiver); });
      receiver.flush();
    }
    call([&] { end_executor(query); });
  }
  leader.put_chunk(no_more_chunks);
}

void gather_in_order(const ParallelContext& team, size_t columns,
                     FunctionRef<void(const RowGroup&)> consume) {
  std::vector<Channel> workers;
  std::vector<uint64_t> heads;
  for (int i = 0; i < team.nworkers_launched; ++i) {
    workers.emplace_back(call([&] { return queue_of(team.toc, i); }), team.seg,
                         team.worker[i].bgwhandle);
    heads.push_back(workers.back().get_chunk());
  }
  RowGroup rows(columns);
  while (true) {
    const auto lowest = std::ranges::min_element(heads);
    if (*lowest == no_more_chunks) return;
    Channel& worker = workers[lowest - heads.begin()];
    rows.read([&](std::span<char> room) { worker.get(room); });
    consume(rows);
    *lowest = worker.get_chunk();
  }
}

bool lead(PlannedStmt* statement, const char* query, FunctionRef<void(const RowGroup&)> consume) {
  const List* scans = call([&] { return nodes_of(*statement); });
  std::vector<BlockNumber> pages(list_length(scans));
  const int workers = call([&] { return workers_for(*statement, scans, pages.data()); });
  if (workers == 0) return false;
  ParallelContext* team = call([&] {
    // An extension that audits queries listens only to the leader.
    end_executor(start_executor(statement, query));
    EnterParallelMode();
    return launch(workers, nodeToString(statement), query, pages);
  });
  const bool launched = team->nworkers_launched > 0;
  const int columns = list_length(statement->planTree->targetlist);
  call([&] {
    // Only a rollback stops the workers, so no exception may leave here that could be caught.
    if (launched) enter([&] { gather_in_order(*team, columns, consume); });
    WaitForParallelWorkersToFinish(team);
    DestroyParallelContext(team);
    ExitParallelMode();
  });
  return launched;
}

}  // namespace

bool scan_in_workers(SPIPlanPtr plan, FunctionRef<void(const RowGroup&)> consume) {
  if (max_parallel_workers_per_gather == 0 || IsInParallelMode()) return false;
  const auto* source = static_cast<CachedPlanSource*>(linitial(SPI_plan_get_plan_sources(plan)));
  CachedPlan* planned = call([&] { return SPI_plan_get_cached_plan(plan); });
  const bool done =
      lead(linitial_node(PlannedStmt, planned->stmt_list), source->query_string, consume);
  call([&] { ReleaseCachedPlan(planned, nullptr); });
  return done;
}

extern "C" [[gnu::visibility("default")]] void rinse_scan_chunks(dsm_segment* segment,
                                                                 shm_toc* contents) {
  enter([&] { scan_chunks(segment, contents); });
}

}  // namespace rinse::pg
