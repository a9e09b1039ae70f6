import { z } from 'zod';
import type { Format } from '../advisory';
import { packageOfPurl, type PackageName } from '../ecosystems';
import { cweIds, isRecord, list, part, text, texts } from '../fields';
import { parseAdvisoryId } from '../ids';

const product = { product_id: text, name: text, product_identification_helper: part({ purl: text, purls: texts }) };
const productSchema = part(product);
const branchSchema = z.object({ category: text, name: text, product: productSchema, branches: list(z.unknown()) });

const treeSchema = part({
  branches: list(z.unknown()),
  full_product_names: list(productSchema),
  relationships: list(z.object({ product_reference: text, full_product_name: productSchema })),
});

const documentSchema = z.object({
  document: z.object({ title: text, category: text, tracking: part({ id: text }) }),
  product_tree: treeSchema,
  vulnerabilities: list(
    z.object({
      cve: text,
      title: text,
      ids: list(z.object({ text })),
      // One in CSAF 2.0, a list in 2.1.
      cwe: part({ id: cweIds }),
      cwes: list(z.object({ id: cweIds })),
      notes: list(z.object({ category: text, text })),
      product_status: part({ known_affected: texts, first_affected: texts, last_affected: texts, fixed: texts }),
    }),
  ),
});

const ABOUT_THE_FLAW = new Set(['description', 'details', 'summary']);

export const csaf: Format = {
  name: 'CSAF',
  recognises: ({ document }) => isRecord(document) && ('csaf_version' in document || 'tracking' in document),
  read(input) {
    const { document, product_tree, vulnerabilities } = documentSchema.parse(input);
    const packages = packagesById(product_tree);
    return vulnerabilities.map(({ cve, title, ids, cwe, cwes, notes, product_status }, index) => {
      const aliases = ids.flatMap((entry) => parseAdvisoryId(entry.text ?? '') ?? []);
      const telling = notes.filter(({ category }) => ABOUT_THE_FLAW.has(category ?? ''));
      const prose = telling.length > 0 ? telling : notes.filter(({ category }) => category !== 'legal_disclaimer');
      const productIds = Object.values(product_status).flat();
      const position = vulnerabilities.length > 1 ? `#${index + 1}` : '';
      return {
        id: cve ?? aliases[0] ?? `${document.tracking.id ?? 'CSAF'}${position}`,
        aliases,
        bulletin: document.tracking.id,
        cwes: [cwe, ...cwes].flatMap(({ id }) => id),
        summary: title ?? (prose.length > 0 ? undefined : document.title),
        details: prose.flatMap((note) => note.text ?? []).join('\n\n'),
        ...productIds.map((id) => packages.get(id)).find(Boolean),
        withdrawn: document.category === 'csaf_withdrawn',
      };
    });
  },
};

function packagesById(tree: z.infer<typeof treeSchema>): Map<string, PackageName> {
  const packages = new Map<string, PackageName>();
  const add = ({ product_id, name, ...rest }: z.infer<typeof productSchema>, productName?: string): void => {
    const { purl, purls } = rest.product_identification_helper;
    if (product_id) packages.set(product_id, { package: productName ?? name, ...packageOfPurl(purl ?? purls[0]) });
  };
  for (const each of tree.full_product_names) add(each);

  // A queue rather than recursion, since the file chooses the depth.
  const queue: { node: unknown; productName?: string }[] = tree.branches.map((node) => ({ node }));
  for (const { node, productName: above } of queue) {
    const branch = branchSchema.parse(node);
    const productName = branch.category === 'product_name' ? branch.name : above;
    add(branch.product, productName);
    for (const child of branch.branches) queue.push({ node: child, productName });
  }

  // "A as a component of B" is about A.
  for (const { product_reference = '', full_product_name } of tree.relationships) {
    const component = packages.get(product_reference);
    if (component && full_product_name.product_id) packages.set(full_product_name.product_id, component);
    else add(full_product_name);
  }
  return packages;
}
