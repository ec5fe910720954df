export { Button } from "./Button";
export { Dialog } from "./Dialog";
export { Icon } from "./Icon";
export { Menu, MenuItem } from "./Menu";
export { Message } from "./Message";
