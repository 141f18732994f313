/** What an element can hold. False, null and undefined are left out. */
type Content = Node | string | number | false | null | undefined | Content[];

type Attributes = Record<string, string | boolean | null | undefined | ((event: Event) => unknown)>;

/** The fields of an address or a request. Empty ones are left out. */
type Fields = Record<string, string | number | null | undefined>;

type View = (parameters: Record<string, string>, summary: Summary) => Promise<Drawing>;

interface Drawing {
  content: Content;
  /** Runs once the content is in the page. */
  afterwards?: () => void;
  /** Whether asking again soon would show more. */
  incomplete?: boolean;
}

interface Confirmation {
  question: string;
  detail: string;
  fields?: false | (() => Content);
  verb?: string;
  danger?: boolean;
}

/** Where a chart's ticks may stand, and how its ticks and its values are written. */
interface PlotUnit {
  steps: number[];
  tick: (value: number) => string;
  value: (value: number) => string;
}
