// An eslint rule: the page uses no web API that a browser in package.json lacks, by MDN's data.
// It goes by types, because a rule that goes by names cannot tell whose method `x.replaceChildren` is.

import { createRequire } from "node:module";
import browserslist from "browserslist";

const { api } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const MDN_NAMES = { ios_saf: "safari_ios" };
const BROWSERS = browserslist().map((browser) => browser.split(" "));

function browsersWithout(feature) {
  const lacking = BROWSERS.filter(([name, version]) => {
    const ways = [feature.__compat.support[MDN_NAMES[name] ?? name]].flat();
    const plain = ways.filter((way) => !(way.prefix || way.alternative_name || way.flags));
    return !plain.some((way) => parseFloat(String(way.version_added).replace("≤", "")) <= parseFloat(version));
  });
  return lacking.map((browser) => browser.join(" "));
}

/** The names of a type and of all that it inherits from, the nearest first. */
function interfacesOf(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(interfacesOf);
  return [type.symbol?.name, ...((type.target ?? type).getBaseTypes() ?? []).flatMap(interfacesOf)];
}

const memberOf = (owner, name) => (api[owner] && Object.hasOwn(api[owner], name) ? api[owner][name] : undefined);

const globalNamed = (name) => memberOf("Window", name) ?? api[name];

export default {
  meta: { type: "problem", messages: { lacking: "`{{name}}` is not in {{browsers}}." } },
  create(context) {
    const { parserServices, scopeManager } = context.sourceCode;
    const checker = parserServices.program.getTypeChecker();

    function check(node, feature) {
      const browsers = feature?.__compat ? browsersWithout(feature).join(", ") : "";
      if (browsers) context.report({ node, messageId: "lacking", data: { name: node.name, browsers } });
    }

    function checkMember(object, property) {
      const { name } = property;
      const owners = interfacesOf(checker.getApparentType(parserServices.getTypeAtLocation(object)));
      const inherited = owners.map((owner) => (owner === "Window" ? globalNamed(name) : memberOf(owner, name)));
      check(property, memberOf(object.name, `${name}_static`) ?? inherited.find(Boolean));
    }

    return {
      "MemberExpression[computed=false]": (node) => checkMember(node.object, node.property),
      "ObjectPattern > Property[computed=false]": (node) => checkMember(node.parent, node.key),
      Program() {
        const { through, variables } = scopeManager.globalScope;
        for (const { identifier } of [...through, ...variables.flatMap((variable) => variable.references)])
          check(identifier, globalNamed(identifier.name));
      },
    };
  },
};
