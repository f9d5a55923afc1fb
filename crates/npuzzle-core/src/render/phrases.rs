//! Every word that a reader sees, in every language.

use super::language::{Language, counts, phrases};

counts! {
    moves: ["move", "moves"], ["步"];
    crossings: ["crossing", "crossings"], ["次渡河"];
}

// How a search ended.
phrases! {
    solved: "Solved", "已解出";
    stopped: "Stopped", "已停止";
    no_solution: "No solution", "无解";
    solved_in(solved, found): "{solved} in {found}", "{solved}：共 {found}";
    stopped_with(stopped, cause, known): "{stopped} {cause}; {known}", "{stopped}：{cause}；{known}";
    best_so_far(found): "the best so far is {found}", "目前最好的解为 {found}";
    lower_bound(cost): "lower bound {cost}", "下界为 {cost}";
    with_cost(steps, cost): "{steps}, cost {cost}", "{steps}，代价 {cost}";
    optimal(steps): "{steps} (optimal)", "{steps}（最优解）";
    bounded(steps, factor, bound):
        "{steps} (within {factor} times optimal, {bound})",
        "{steps}（不超过最优解的 {factor} 倍，{bound}）";
    unproven(steps, bound): "{steps} (not proved optimal, {bound})", "{steps}（未证明最优，{bound}）";
    at_time_limit: "at the time limit", "达到时间上限";
    at_node_limit: "at the node limit", "达到节点数上限";
    at_depth_limit: "at the depth limit", "达到深度界限";
    at_memory_limit: "at the memory limit", "达到内存上限";
    on_request: "on request", "被用户中止";
    all_pruned: "with every path pruned", "所有路径均被剪枝";
    effort(expanded, generated):
        "{expanded} expanded, {generated} generated",
        "扩展 {expanded} 个节点，生成 {generated} 个节点";
}
