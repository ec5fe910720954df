export { openAddress } from "./address";
export { DropZone } from "./DropZone";
export { OpenButton } from "./OpenButton";
export { SaveMenu } from "./SaveMenu";
