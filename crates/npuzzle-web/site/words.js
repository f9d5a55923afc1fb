// Everything that the page says, in English and then in Chinese.
const moves = (count) => (count === 1 ? "1 move" : `${count} moves`);
const english = (way) => `${moves(way.length)}, ${way.isOptimal ? "optimal" : "not proved optimal"}`;
const chinese = (way) => `${way.length} 步，${way.isOptimal ? "最优" : "未证明最优"}`;

export const WORDS = {
  title: ["Sliding puzzle", "数字华容道"],
  otherLanguage: ["中文", "English"],
  size: ["Size", "尺寸"],
  difficulty: ["Difficulty", "难度"],
  easy: ["10 moves", "10 步"],
  medium: ["20 moves", "20 步"],
  hard: ["30 moves", "30 步"],
  random: ["Random", "完全随机"],
  goal: ["Goal", "目标"],
  last: ["Blank last", "空格在后"],
  first: ["Blank first", "空格在前"],
  spiral: ["Spiral", "螺旋"],
  shuffle: ["Shuffle", "打乱"],
  hint: ["Hint", "提示"],
  solve: ["Solve", "求解"],
  stop: ["Stop", "停止"],
  paste: ["Or paste a board", "或粘贴一个棋盘"],
  load: ["Load", "载入"],
  help: ["Click or tap a tile, or use the arrow keys.", "点击或轻触滑块，也可以使用方向键。"],
  thinking: ["Thinking…", "正在思考…"],
  stopped: ["Stopped.", "已停止。"],
  played: [(count) => `Moves: ${count}`, (count) => `步数：${count}`],
  won: [(count) => `Solved in ${moves(count)}!`, (count) => `完成！共 ${count} 步。`],
  hinted: [
    (way) => `Slide ${way.slides[0]}. To go: ${english(way)}.`,
    (way) => `移动 ${way.slides[0]}。还需 ${chinese(way)}。`,
  ],
  solution: [(way) => `Solution: ${english(way)}.`, (way) => `解法：${chinese(way)}。`],
  unsolvable: [(why) => `This board cannot be solved. ${why}`, (why) => `这个棋盘无解。${why}`],
  failed: [(why) => `Error: ${why}`, (why) => `错误：${why}`],
  tooLarge: [
    (most) => `This page shows at most ${most} rows and ${most} columns.`,
    (most) => `本页最多显示 ${most} 行、${most} 列。`,
  ],
};
