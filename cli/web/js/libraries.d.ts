/** What cli/builder/pack.py puts ahead of the window's script. */
declare const morphdom: (
  from: Element,
  to: Element,
  options: {
    childrenOnly: boolean;
    getNodeKey(node: Node): string | undefined;
    onBeforeElUpdated(from: Element, to: Element): boolean;
  },
) => void;
